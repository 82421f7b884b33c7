# Hugo at urok's job, as far as it can do it: lessons with their math typeset by KaTeX at build time.
baseURL: /
disableKinds: [rss, taxonomy, term]
markup:
  goldmark:
    renderer: {unsafe: true}
    extensions:
      typographer: {disable: true}
      cjk: {enable: true, eastAsianLineBreaks: true}
      passthrough:
        enable: true
        delimiters:
          inline: [[$, $], ['\(', '\)']]
          block: [[$$, $$], ['\[', '\]']]
