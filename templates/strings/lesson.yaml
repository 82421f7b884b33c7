# What urok writes into a lesson's body.
figure.caption: {ru: "Рис. {0}", zh: "图 {0}"}
