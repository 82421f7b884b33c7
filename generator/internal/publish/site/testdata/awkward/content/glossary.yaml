- en: prior
  ru: {name: априорное, definition: 'См. \eqref{eq:first} и [оценку](#estimate).'}
  zh: {name: 先验, definition: '见 $\eqref{eq:first}$。'}
- en: estimate
  ru: {name: оценка, definition: 'Число, как на [](#coin).'}
