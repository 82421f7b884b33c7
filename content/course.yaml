title:
  ru: Байесовское оценивание
  zh: 贝叶斯估计
description:
  ru: Шестнадцать коротких уроков для программистов — от формулы Байеса до гауссовских процессов и проверки моделей.
  zh: 写给程序员的十六堂短课，从贝叶斯公式讲到高斯过程和模型检验。
author:
  ru: Текст написан языковой моделью
  zh: 由语言模型撰写
source: ru
pdf: true
slides: true
files: ['data/*.csv']
macros:
  '\mle': '\hat\theta_{\mathrm{MLE}}'
  '\map': '\hat\theta_{\mathrm{MAP}}'
  '\E': '\mathbb{E}'
  '\Var': '\operatorname{Var}'
  '\Normal': '\mathcal{N}'
