- en: likelihood
  ru:
    name: правдоподобие
    definition: 'Вероятность данных $p(D \mid \theta)$ как функция параметра $\theta$.'
  zh:
    name: 似然
    definition: '把数据的概率 $p(D \mid \theta)$ 看作参数 $\theta$ 的函数。'

- en: prior
  ru:
    name: априорное распределение
    definition: 'Распределение $p(\theta)$, которое описывает, что известно о параметре до опыта.'
  zh:
    name: 先验分布
    definition: '分布 $p(\theta)$，表示在观测之前对参数的了解。'
