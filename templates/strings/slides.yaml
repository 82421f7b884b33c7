# A lesson's slides.
slides.title: {ru: Слайды, zh: 幻灯片}
slides.lesson: {ru: К уроку, zh: 返回课文}
slides.speaker: {ru: Окно докладчика (S), zh: 演讲者视图（S）}
slides.footnotes: {ru: Примечания, zh: 注释}
