# Computed figures. Labels are plain text with Unicode symbols, not TeX.

figure.values: {ru: Таблица значений, zh: 数值表}
figure.prior: {ru: Априорное распределение веса, zh: 权重的先验}
figure.note: {ru: "{0}: {1}", zh: "{0}：{1}"}
figure.in_csv: {ru: в файле CSV, zh: 见 CSV 文件}
figure.reset: {ru: Сбросить, zh: 重置}
sweep.label: {ru: "Значение {0}", zh: "{0} 的取值"}
sweep.failure: {ru: Кадр не загрузился. Проверьте соединение., zh: 图形加载失败，请检查网络连接。}

answer.label: {ru: Ваш ответ, zh: 你的答案}
answer.right: {ru: Верно, zh: 正确}
answer.wrong: {ru: Пока нет, zh: 还不对}
answer.close: {ru: "Близко; проверьте последнюю цифру и округление", zh: "很接近，请检查末位数字和舍入"}
answer.digits: {ru: "Близко; нужно значащих цифр: {0}", zh: "很接近，请保留 {0} 位有效数字"}
answer.unread: {ru: Введите число или дробь, zh: 请输入小数或分数}

# The rows of tables, by the name of the value.
value.n: {ru: Число испытаний n, zh: 试验次数 n}
value.mle: {ru: Оценка MLE, zh: 极大似然估计 MLE}
value.map: {ru: Оценка MAP, zh: 最大后验估计 MAP}
value.mean: {ru: Апостериорное среднее, zh: 后验均值}
value.median: {ru: Апостериорная медиана, zh: 后验中位数}
value.sd: {ru: Стандартное отклонение, zh: 后验标准差}
value.ci_low: {ru: "Достоверный интервал {0}\u00a0%, нижняя граница", zh: "{0}% 可信区间下限"}
value.ci_high: {ru: "Достоверный интервал {0}\u00a0%, верхняя граница", zh: "{0}% 可信区间上限"}
value.loglik_peak: {ru: Максимум log L, zh: log L 的最大值}
value.logpost_peak: {ru: Максимум log L + log p, zh: log L + log p 的最大值}
value.log_evidence: {ru: Логарифм обоснованности, zh: 对数证据}
value.prior_weight: {ru: Вес априорного распределения, zh: 先验的比重}
value.next_mle: {ru: Вероятность успеха по MLE, zh: 下次成功的概率（MLE）}
value.next_map: {ru: Вероятность успеха по MAP, zh: 下次成功的概率（MAP）}
value.next_bayes: {ru: Вероятность успеха по Байесу, zh: 下次成功的概率（贝叶斯）}
value.var_map: {ru: Дисперсия по MAP, zh: 成功次数的方差（MAP）}
value.var_bayes: {ru: Дисперсия по Байесу, zh: 成功次数的方差（贝叶斯）}
value.pmf_bayes: {ru: Вероятность по Байесу, zh: 概率（贝叶斯）}
value.pmf_map: {ru: Вероятность по MAP, zh: 概率（MAP）}
value.probability: {ru: Вероятность модели, zh: 模型的后验概率}
value.map_reparam: {ru: "MAP через {0}", zh: "经 {0} 得到的 MAP"}
value.mean_reparam: {ru: "Среднее через {0}", zh: "经 {0} 得到的均值"}
value.lambda: {ru: "Штраф λ = {0}", zh: "惩罚系数 λ = {0}"}
value.zeros: {ru: Нулевых весов, zh: 零权重的个数}
value.w_mle: {ru: Веса MLE, zh: MLE 权重}
value.w_map: {ru: Веса MAP, zh: MAP 权重}
value.cov: {ru: "cov(·,\u00a0{0})", zh: "cov(·,\u00a0{0})"}
value.cov.element: {ru: "cov({0},\u00a0{1})", zh: "cov({0},\u00a0{1})"}
value.pred_mean: {ru: Среднее прогноза, zh: 预测均值}
value.pred_sd: {ru: Станд. отклонение прогноза, zh: 预测标准差}
value.area: {ru: Закрашенная площадь, zh: 阴影面积}

# Why a value is a dash.
why.no_data: {ru: нет данных, zh: 没有数据}
why.flat: {ru: плотность постоянна, zh: 密度处处相等}
why.u_shaped: {ru: максимумы на обоих краях, zh: 两端都是峰值}
why.unbounded: {ru: величина не ограничена, zh: 趋于无穷}
why.impossible: {ru: модель исключает такие данные, zh: 该模型下不可能出现这些数据}
why.rank_deficient: {ru: "признаки линейно зависимы, решение не единственно", zh: "特征线性相关，解不唯一"}
why.ill_conditioned: {ru: задача слишком плохо обусловлена, zh: 问题过于病态}
why.singular: {ru: матрица вырождена, zh: 矩阵奇异}
why.not_positive_definite: {ru: матрица не симметрична или не положительно определена, zh: 矩阵不是对称正定的}
why.empty: {ru: ни один элемент не удовлетворяет условию, zh: 没有元素满足条件}
why.not_unique: {ru: решение не единственно, zh: 解不唯一}
why.not_finite: {ru: не определено, zh: 无定义}
why.no_weight: {ru: определён только для бета-распределения, zh: 只对 Beta 先验有定义}
why.no_sum: {ru: "сумма не определена, или в ней слишком много слагаемых", zh: 和无定义或项数过多}
why.no_integral: {ru: интеграл расходится или не определён, zh: 积分发散或无定义}

legend.prior: {ru: априорное, zh: 先验}
legend.likelihood: {ru: правдоподобие, zh: 似然}
legend.posterior: {ru: апостериорное, zh: 后验}
legend.interval: {ru: "достоверный интервал {0}\u00a0%", zh: "{0}% 可信区间"}
legend.data: {ru: данные, zh: 数据}
axis.trials: {ru: число испытаний n, zh: 试验次数 n}
axis.density: {ru: Плотность, zh: 密度}
axis.count: {ru: Число наблюдений, zh: 频数}
axis.probability: {ru: Вероятность, zh: 概率}

# How an axis writes 2 January, as a layout of Go's package time.
date.day: {ru: "2.01", zh: 1月2日}
month.1: {ru: янв, zh: 1月}
month.2: {ru: фев, zh: 2月}
month.3: {ru: мар, zh: 3月}
month.4: {ru: апр, zh: 4月}
month.5: {ru: май, zh: 5月}
month.6: {ru: июн, zh: 6月}
month.7: {ru: июл, zh: 7月}
month.8: {ru: авг, zh: 8月}
month.9: {ru: сен, zh: 9月}
month.10: {ru: окт, zh: 10月}
month.11: {ru: ноя, zh: 11月}
month.12: {ru: дек, zh: 12月}

map.scaled: {ru: Кривые в долях своего максимума, zh: 各曲线按峰值归一}
map.logs: {ru: log L и log L + log p, zh: log L 与 log L + log p}
map.successes: {ru: Успехи s, zh: 成功 s}
map.failures: {ru: Неудачи f, zh: 失败 f}
map.prior: {ru: "Априорное {0}", zh: "使用先验 {0}"}
map.alt:
  ru: Априорная плотность, правдоподобие и апостериорная плотность как функции θ. На вершинах отмечены MLE и MAP, достоверный интервал закрашен.
  zh: 先验密度、似然与后验密度随 θ 变化的曲线。峰值处标出 MLE 与 MAP，阴影为可信区间。
map.log_alt:
  ru: Логарифм правдоподобия с максимумом в точке MLE и его сумма с логарифмом априорной плотности с максимумом в точке MAP.
  zh: 对数似然在 MLE 处最大；对数似然与对数先验之和在 MAP 处最大。

converge.estimate: {ru: Оценка θ, zh: θ 的估计}
converge.weight: {ru: вес априорного, zh: 先验的比重}
converge.support: {ru: "значения, допустимые априори", zh: 先验允许的范围}
converge.alt: {ru: Оценка MAP и доля успехов в зависимости от числа испытаний., zh: MAP 估计与成功比例随试验次数变化的曲线。}
converge.weight_alt: {ru: Вес априорного распределения в зависимости от числа испытаний., zh: 先验的比重随试验次数变化的曲线。}

predict.successes: {ru: Успехов, zh: 成功次数}
predict.axis: {ru: "число успехов из {0}", zh: "{0} 次试验中的成功次数"}
predict.by_map: {ru: по оценке MAP, zh: 代入 MAP}
predict.by_bayes: {ru: полный байесовский прогноз, zh: 完全贝叶斯}
predict.alt:
  ru: Парные столбцы с вероятностью каждого числа успехов по оценке MAP и по всему апостериорному распределению.
  zh: 成对的柱形图，比较代入 MAP 与使用整个后验时各成功次数的概率。

evidence.model: {ru: Модель, zh: 模型}
evidence.axis: {ru: "число успехов s из {0}", zh: "{0} 次试验中的成功次数 s"}
evidence.chance: {ru: Вероятность s в каждой модели, zh: 各模型给出的 s 的概率}
evidence.observed: {ru: "наблюдалось s = {0}", zh: "观测值 s = {0}"}
evidence.alt: {ru: Распределение числа успехов в каждой модели; наблюдавшееся число отмечено., zh: 各模型下成功次数的分布，并标出观测值。}

reparam.density: {ru: "Плотность {0}", zh: "{0} 的密度"}
reparam.mode: {ru: "мода {0}", zh: "{0} 的众数"}
reparam.median: {ru: медиана, zh: 中位数}
reparam.half: {ru: половина вероятности, zh: 一半的概率}
reparam.alt: {ru: "Апостериорная плотность {0} с медианой и модами в обеих координатах.", zh: "{0} 的后验密度，标出中位数和两种坐标下的众数。"}

regression.weight: {ru: Вес, zh: 权重}
regression.feature: {ru: Признак, zh: 特征}
ridge.mle: {ru: MLE (наименьшие квадраты), zh: MLE（最小二乘）}
ridge.map: {ru: MAP (гребневая регрессия), zh: MAP（岭回归）}
ridge.alt: {ru: Точки данных и кривые по весам MLE и MAP., zh: 数据点，以及 MLE 与 MAP 的拟合曲线。}
ridge.weights_alt: {ru: Столбцы с весами MLE и MAP для каждого признака., zh: 各特征的 MLE 与 MAP 权重的柱形图。}

lasso.lasso: {ru: Веса лассо, zh: Lasso 的权重}
lasso.ridge: {ru: Веса гребневой регрессии, zh: 岭回归的权重}
lasso.chosen: {ru: выбранное λ, zh: 所选的 λ}
lasso.alt: {ru: "{0} в зависимости от штрафа λ; выбранное λ отмечено.", zh: "{0}随惩罚系数 λ 变化的路径，并标出所选的 λ。"}

blr.mean: {ru: среднее, zh: 均值}
blr.function_band: {ru: ±2 откл. функции, zh: 函数 ±2 标准差}
blr.predictive_band: {ru: ±2 откл. прогноза, zh: 预测 ±2 标准差}
blr.prediction: {ru: прогноз в точке, zh: 指定点的预测}
blr.interval: {ru: среднее ±2 станд. отклонения, zh: 均值 ±2 标准差}
blr.prior_ellipse: {ru: "априорное, 95\u00a0%", zh: 先验 95% 区域}
blr.posterior_ellipse: {ru: "апостериорное, 95\u00a0%", zh: 后验 95% 区域}
blr.alt:
  ru: Точки данных, апостериорное среднее и полосы неопределённости, продолженные за пределы данных.
  zh: 数据点、后验均值，以及延伸到数据范围之外的不确定性区间带。
blr.intervals_alt: {ru: Апостериорное среднее каждого веса с интервалом., zh: 各权重的后验均值及其区间。}
blr.ellipses_alt: {ru: Априорный и апостериорный эллипсы на плоскости двух весов., zh: 两个权重所在平面上的先验椭圆与后验椭圆。}

plot.alt: {ru: "График: {0} в зависимости от {1}.", zh: "{0} 随 {1} 变化的图像。"}
