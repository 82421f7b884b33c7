title: {ru: Курс, zh: 课程}
repository: https://example.com/me/course
pdf: true
