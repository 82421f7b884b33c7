- en: prior
  ru: {name: априорное, definition: '<img src="tall.svg" alt="априорное">'}
  zh: {name: 先验, definition: '<img src="tall.svg" alt="先验">'}
- en: sample
  ru: {name: выборка, definition: '<img src="tall.svg" alt="выборка">'}
  zh: {name: 样本, definition: '<img src="tall.svg" alt="样本">'}
- en: variance
  ru: {name: дисперсия, definition: '<img src="tall.svg" alt="дисперсия">'}
  zh: {name: 方差, definition: '<img src="tall.svg" alt="方差">'}
- en: noise
  ru: {name: шум, definition: '<img src="tall.svg" alt="шум">'}
  zh: {name: 噪声, definition: '<img src="tall.svg" alt="噪声">'}
