# What urok writes into a lesson's body. KIND.title heads a thing; KIND.link fills an empty link to it.
figure.title: {ru: "Рис. {0}.", zh: "图 {0}"}
figure.link: {ru: "рис. {0}", zh: "图 {0}"}
figure.letters: {ru: "абвгдежиклмнпрстуфхцшщэюя", zh: "abcdefghijklmnopqrstuvwxyz"} # of its parts
table.title: {ru: "Таблица {0}.", zh: "表 {0}"}
table.link: {ru: "табл. {0}", zh: "表 {0}"}
definition.title: {ru: "Определение {0}.", zh: "定义 {0}"}
definition.link: {ru: "определение {0}", zh: "定义 {0}"}
theorem.title: {ru: "Теорема {0}.", zh: "定理 {0}"}
theorem.link: {ru: "теорема {0}", zh: "定理 {0}"}
lemma.title: {ru: "Лемма {0}.", zh: "引理 {0}"}
lemma.link: {ru: "лемма {0}", zh: "引理 {0}"}
corollary.title: {ru: "Следствие {0}.", zh: "推论 {0}"}
corollary.link: {ru: "следствие {0}", zh: "推论 {0}"}
proposition.title: {ru: "Предложение {0}.", zh: "命题 {0}"}
proposition.link: {ru: "предложение {0}", zh: "命题 {0}"}
remark.title: {ru: "Замечание {0}.", zh: "注 {0}"}
remark.link: {ru: "замечание {0}", zh: "注 {0}"}
algorithm.title: {ru: "Алгоритм {0}.", zh: "算法 {0}"}
algorithm.link: {ru: "алгоритм {0}", zh: "算法 {0}"}
problem.title: {ru: "Задача {0}.", zh: "问题 {0}"}
problem.link: {ru: "задача {0}", zh: "问题 {0}"}
example.title: {ru: "Пример {0}.", zh: "例 {0}"}
example.link: {ru: "пример {0}", zh: "例 {0}"}
exercise.title: {ru: "Упражнение {0}.", zh: "习题 {0}"}
exercise.link: {ru: "упражнение {0}", zh: "习题 {0}"}
equation.link: {ru: "({0})", zh: "({0})"}

solution.title: {ru: Решение, zh: 解答}
proof.title: {ru: Доказательство, zh: 证明}
part.title: {ru: Подробнее, zh: 详情}
note.title: {ru: Замечание, zh: 说明}
tip.title: {ru: Совет, zh: 提示}
important.title: {ru: Важно, zh: 重要}
warning.title: {ru: Внимание, zh: 注意}
caution.title: {ru: Осторожно, zh: 警告}

contents.label: {ru: Содержание урока, zh: 本课目录}
footnote.back: {ru: Вернуться к тексту, zh: 返回正文}
task.done: {ru: Сделано, zh: 已完成}
task.open: {ru: Не сделано, zh: 未完成}
download.svg: {ru: Рисунок в формате SVG, zh: 下载 SVG 图形}
download.csv: {ru: Данные в формате CSV, zh: 下载 CSV 数据}
starting.state: {ru: при исходных данных, zh: 初始状态}
starting.caption: {ru: Текст подписи верен при исходных данных., zh: 图注文字描述的是初始状态。}
pending.value: {ru: вычисляется…, zh: 计算中…}
pending.figure: {ru: Модель вычисляется…, zh: 正在计算模型…}
