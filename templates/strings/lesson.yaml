# What urok writes into a lesson's body. KIND.title heads a thing; KIND.link fills an empty link to it.
figure.title: {ru: "Рис. {0}.", zh: "图 {0}"}
figure.link: {ru: "рис. {0}", zh: "图 {0}"}
definition.title: {ru: "Определение {0}.", zh: "定义 {0}"}
definition.link: {ru: "определение {0}", zh: "定义 {0}"}
theorem.title: {ru: "Теорема {0}.", zh: "定理 {0}"}
theorem.link: {ru: "теорема {0}", zh: "定理 {0}"}
example.title: {ru: "Пример {0}.", zh: "例 {0}"}
example.link: {ru: "пример {0}", zh: "例 {0}"}
exercise.title: {ru: "Упражнение {0}.", zh: "习题 {0}"}
exercise.link: {ru: "упражнение {0}", zh: "习题 {0}"}
equation.link: {ru: "({0})", zh: "({0})"}

solution.title: {ru: Решение, zh: 解答}
note.title: {ru: Замечание, zh: 说明}
tip.title: {ru: Совет, zh: 提示}
important.title: {ru: Важно, zh: 重要}
warning.title: {ru: Внимание, zh: 注意}
caution.title: {ru: Осторожно, zh: 警告}

footnote.back: {ru: Вернуться к тексту, zh: 返回正文}
task.done: {ru: Сделано, zh: 已完成}
task.open: {ru: Не сделано, zh: 未完成}
download.svg: {ru: Рисунок в формате SVG, zh: 下载 SVG 图形}
download.csv: {ru: Данные в формате CSV, zh: 下载 CSV 数据}
starting.state: {ru: при исходных данных, zh: 初始状态}
