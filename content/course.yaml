title:
  ru: Байесовское оценивание
  zh: 贝叶斯估计
description:
  ru: Восемь коротких уроков для программистов — от формулы Байеса до байесовской линейной регрессии.
  zh: 写给程序员的八堂短课，从贝叶斯公式讲到贝叶斯线性回归。
author:
  ru: Текст написан языковой моделью
  zh: 由语言模型撰写
source: ru
pdf: true
macros:
  '\mle': '\hat\theta_{\mathrm{MLE}}'
  '\map': '\hat\theta_{\mathrm{MAP}}'
  '\E': '\mathbb{E}'
  '\Var': '\operatorname{Var}'
  '\Normal': '\mathcal{N}'
