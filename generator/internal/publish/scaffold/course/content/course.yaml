title:
  ru: Новый курс
  zh: 新课程
description:
  ru: Заготовка курса на русском и китайском языках.
  zh: 一门俄汉双语课程的起点。

# The language that you write first: ru or zh.
source: ru

# Link to the books that "urok pdf" prints.
pdf: true

# Make a deck of slides from each lesson.
slides: true

# TeX commands for every lesson.
macros:
  '\mle': '\hat\theta_{\mathrm{MLE}}'
  '\map': '\hat\theta_{\mathrm{MAP}}'

# Where "urok publish" pushes the site, if not to the repository that holds this course.
# publish_to: git@github.com:OWNER/NAME.git

# Your name, and the repository that each lesson's "edit" link leads to.
# author: NAME
# repository: https://HOST/OWNER/NAME
