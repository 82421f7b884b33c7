# Solutions and answers that are withheld.
withheld.notice: {ru: "Решения и ответы этого урока видны только в предпросмотре (solutions: false).", zh: "本课的解答和答案只在预览中显示（solutions: false）。"}
withheld.mark: {ru: не публикуется, zh: 不发布}
withheld.blank: {ru: Место для ответа, zh: 答案填写处}

# The answers that a reader has typed.
work.clear: {ru: Стереть мои ответы, zh: 清除我的答案}

# A sheet in variants.
variant.title: {ru: "Вариант {0}", zh: "第 {0} 套"}
variant.choose: {ru: Выбрать другой, zh: 选择其他套题}
