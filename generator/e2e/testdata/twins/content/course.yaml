title: {ru: Курс, zh: 课程}
source: ru
