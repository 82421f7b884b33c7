# Hugo at urok's job, as far as it can do it: lessons with their math typeset by KaTeX at build time.
disableKinds: [rss, taxonomy, term]
markup:
  goldmark:
    renderer: {unsafe: true}
    extensions:
      passthrough:
        enable: true
        delimiters:
          inline: [[$, $], ['\(', '\)']]
          block: [[$$, $$], ['\[', '\]']]
