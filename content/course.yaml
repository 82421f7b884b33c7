title:
  ru: Байесовское оценивание
  zh: 贝叶斯估计
description:
  ru: Тринадцать коротких уроков для программистов — от формулы Байеса до иерархических моделей.
  zh: 写给程序员的十三堂短课，从贝叶斯公式讲到层次模型。
author:
  ru: Текст написан языковой моделью
  zh: 由语言模型撰写
source: ru
pdf: true
slides: true
macros:
  '\mle': '\hat\theta_{\mathrm{MLE}}'
  '\map': '\hat\theta_{\mathrm{MAP}}'
  '\E': '\mathbb{E}'
  '\Var': '\operatorname{Var}'
  '\Normal': '\mathcal{N}'
