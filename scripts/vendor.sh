#!/bin/sh
# Refreshes the third_party folders from npm, unmodified and at pinned versions.
# With arguments, refreshes only the packages of those names.
set -euf
cd "$(dirname "$0")/.."
root=$PWD
wanted=$*
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# unpack NAME@VERSION prints the folder into which it has put a package.
unpack() (
	cd "$(mktemp -d "$work/XXXXXX")"
	tar -xzf "$(npm pack --silent "$1")"
	echo "$PWD/package"
)

# licence ID prints the text of a licence, for a package that only names it.
spdx=$(unpack spdx-license-list@6.12.0)
licence() { node -p "require('$spdx/licenses/$1.json').licenseText"; }

# vendor NAME@VERSION FOLDER PATTERN... replaces FOLDER with the package's files that match.
# A file loses the first folder of its path: dist/fonts/a.woff2 becomes FOLDER/fonts/a.woff2.
vendor() (
	package=$1 folder=$root/$2
	shift 2
	case " ${wanted:-${package%@*}} " in *" ${package%@*} "*) ;; *) exit 0 ;; esac
	echo "$package"
	cd "$(unpack "$package")"
	set +f
	# shellcheck disable=SC2048 # the patterns expand here, inside the package
	for file in $*; do
		mkdir -p "../chosen/$(dirname "${file#*/}")"
		cat "$file" >"../chosen/${file#*/}"
	done
	rm -rf "$folder"
	mkdir -p "$(dirname "$folder")"
	mv ../chosen "$folder"
)

katex=generator/internal/tex/third_party/katex katex_package=katex@0.19.1
vendor $katex_package $katex LICENSE dist/katex.min.js dist/contrib/mhchem.min.js dist/katex.min.css 'dist/fonts/*.woff2'

# Minifying drops the notice that heads mhchem's source, and the fonts have theirs only inside them, in UTF-16.
source=$(unpack $katex_package)
{
	sed -n '/^\/\*\*\*\*/,/^ \*\/$/p; /^ \*\/$/q' "$source/contrib/mhchem/mhchem.js"
	echo
	licence Apache-2.0
} >$katex/LICENSE-mhchem.txt
{
	find "$source/dist/fonts" -name '*.ttf' -exec strings -e b {} + |
		grep -o 'Copyright (c) [^<(]*(<[^>]*>)\|with Reserved Font Name .*' | LC_ALL=C sort -u
	echo
	licence OFL-1.1
} >$katex/LICENSE-fonts.txt

vendor @retorquere/bibtex-parser@9.0.29 generator/internal/course/bibliography/third_party/bibtex-parser \
	LICENSE dist/esm/verbatim.js dist/esm/yield.js

vendor @mermaid-js/tiny@12.4.0 generator/internal/publish/site/third_party/mermaid \
	LICENSE THIRD_PARTY_NOTICES dist/mermaid.tiny.js

vendor @orama/stemmers@3.1.18 templates/third_party/stemmers LICENSE.md dist/ru.js

# That package only names its licence, and omits that of Snowball, whose stemmer it is. Two Go modules have the texts.
terms() { cat "$(go list -m -f '{{.Dir}}' "$1")/$2" >"templates/third_party/stemmers/$3"; }
go mod download github.com/pdfcpu/pdfcpu github.com/blevesearch/snowballstem
terms github.com/pdfcpu/pdfcpu LICENSE.txt LICENSE-Apache.txt
terms github.com/blevesearch/snowballstem COPYING LICENSE-Snowball.txt

vendor reveal.js@6.0.2 templates/third_party/reveal LICENSE dist/reveal.js dist/reveal.css dist/plugin/notes.js
# Its builds bundle these two, without their licences.
vendor marked@17.0.5 templates/third_party/reveal-marked "LICENSE*"
vendor fitty@2.4.2 templates/third_party/reveal-fitty "LICENSE*"
vendor @fontsource/noto-serif-sc@5.3.0 generator/internal/publish/pdf/third_party/noto-serif-sc \
	LICENSE 'files/*-chinese-simplified-[47]00-normal.woff2'

vendor @fontsource/dejavu-sans@5.3.0 generator/internal/publish/pdf/third_party/dejavu-sans LICENSE 'files/*-400-normal.woff2'
vendor @fontsource/dejavu-mono@5.3.0 generator/internal/publish/pdf/third_party/dejavu-mono LICENSE 'files/*-400-normal.woff2'
vendor @fontsource/unifont@5.3.0 generator/internal/publish/pdf/third_party/unifont LICENSE 'files/*-400-normal.woff2'

vendor hyphen@1.14.1 generator/internal/publish/pdf/third_party/hyphen LICENSE hyphen.js patterns/ru.js
licence LPPL-1.3c >generator/internal/publish/pdf/third_party/hyphen/LICENSE-patterns.txt

vendor @fontsource/noto-serif@5.3.0 templates/third_party/noto-serif LICENSE \
	'files/*-latin-[47]00-normal.woff2' 'files/*-latin-400-italic.woff2' \
	'files/*-latin-ext-[47]00-normal.woff2' 'files/*-latin-ext-400-italic.woff2' \
	'files/*-cyrillic-[47]00-normal.woff2' 'files/*-cyrillic-400-italic.woff2' \
	'files/*-greek-[47]00-normal.woff2' 'files/*-greek-400-italic.woff2'

vendor axe-core@4.14.1 generator/internal/testkit/browsertest/third_party/axe-core 'LICENSE*' axe.min.js
