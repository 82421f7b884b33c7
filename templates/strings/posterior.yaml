# The figure and the table of a model. Labels are plain text with Unicode symbols, not TeX.

value.loo: {ru: "Качество прогноза, LOO", zh: 留一法预测得分 LOO}
value.loo_se: {ru: Стандартная ошибка LOO, zh: LOO 的标准误}
value.waic: {ru: "Качество прогноза, WAIC", zh: 预测得分 WAIC}
value.rhat: {ru: Наибольшее R̂, zh: 最大的 R̂}
value.ess: {ru: Наименьший эффективный объём выборки, zh: 最小的有效样本量}
value.divergences: {ru: Расходящихся траекторий, zh: 发散的轨迹数}

why.heavy_tails: {ru: "хвосты слишком тяжёлые, смотрите медиану и интервал", zh: "尾部过重，请看中位数和区间"}
why.no_maximum: {ru: максимум не достигается, zh: 达不到最大值}
why.not_smooth: {ru: у максимума нет кривизны, zh: 峰值处没有曲率}
why.improper_prior: {ru: априорное распределение несобственное, zh: 先验是非正常先验}
why.sampled: {ru: вычисляется только по запросу, zh: 仅在需要时计算}
why.imprecise: {ru: не удаётся оценить достаточно точно, zh: 无法估计得足够准确}
why.influential: {ru: отдельные наблюдения слишком сильно влияют на результат, zh: 个别观测对结果的影响过大}
why.no_rows: {ru: правдоподобие не разбито на наблюдения, zh: 似然没有按观测逐项给出}
why.collapses: {ru: "плотность неограниченно растёт, когда разброс стремится к нулю", zh: 离散程度趋于零时密度无界}
why.not_in_data: {ru: правдоподобие от этой величины не зависит, zh: 似然与这个量无关}
why.predicted: {ru: "это прогноз, а не параметр", zh: "这是预测值，不是参数"}
why.discrete: {ru: величина дискретна, zh: 该量是离散的}
why.summed: {ru: по дискретным неизвестным взята сумма, zh: 离散未知量已被求和消去}
why.too_many: {ru: неизвестных слишком много для поиска максимума, zh: 未知量太多，无法求最大值点}
why.too_close: {ru: два значения равновероятны в пределах погрешности, zh: 有两个取值的概率在误差范围内相同}

posterior.mean: {ru: Среднее, zh: 均值}
posterior.sd: {ru: Ст. откл., zh: 标准差}
posterior.median: {ru: Медиана, zh: 中位数}
posterior.quantile: {ru: "{0}\u00a0%", zh: "{0}%"}
posterior.hdi_low: {ru: "HDI {0}\u00a0%, от", zh: "{0}% HDI 下限"}
posterior.hdi_high: {ru: "HDI {0}\u00a0%, до", zh: "{0}% HDI 上限"}
posterior.shortest: {ru: "кратчайший интервал {0}\u00a0%", zh: "{0}% 最短区间"}
posterior.shortest_intervals: {ru: "медиана и кратчайший интервал {0}\u00a0%", zh: "中位数与 {0}% 最短区间"}
posterior.laplace_sd: {ru: Откл. по Лапласу, zh: 拉普拉斯标准差}
posterior.mcse: {ru: Ошибка Монте-Карло, zh: 蒙特卡罗误差}

posterior.density: {ru: Плотность, zh: 密度}
posterior.predictive: {ru: прогноз, zh: 预测分布}
posterior.predictive_interval: {ru: "интервал прогноза {0}\u00a0%", zh: "{0}% 预测区间"}
posterior.scaled_likelihood: {ru: правдоподобие (в масштабе), zh: 似然（已缩放）}
posterior.laplace: {ru: приближение Лапласа, zh: 拉普拉斯近似}
posterior.draws: {ru: точки выборки, zh: 样本点}
posterior.region: {ru: "область {0}\u00a0%", zh: "{0}% 区域"}
posterior.intervals: {ru: "медиана и достоверный интервал {0}\u00a0%", zh: "中位数与 {0}% 可信区间"}
posterior.fit: {ru: "среднее {0}", zh: "{0} 的均值"}
posterior.step: {ru: шаг, zh: 步数}
posterior.chain: {ru: "цепь {0}", zh: "链 {0}"}

posterior.density_alt: {ru: "Распределение {0} и его достоверный интервал.", zh: "{0} 的分布及其可信区间。"}
posterior.joint_alt: {ru: "Совместное распределение {0} и {1}.", zh: "{0} 与 {1} 的联合分布。"}
posterior.intervals_alt: {ru: Медиана и достоверный интервал каждой величины., zh: 各个量的中位数与可信区间。}
posterior.fit_alt: {ru: "Данные и среднее {0} с полосой неопределённости в зависимости от {1}.", zh: "数据点，以及 {0} 的均值和区间带随 {1} 的变化。"}
posterior.trace_alt: {ru: "Значения {0} в четырёх цепях шаг за шагом.", zh: "四条链中 {0} 逐步的取值。"}

posterior.replicates: {ru: повторы по модели, zh: 模型生成的重复数据}
posterior.observed: {ru: "наблюдалось {0}", zh: "观测值 {0}"}
posterior.row: {ru: номер наблюдения, zh: 观测序号}
posterior.check_alt:
  ru: "Данные {0} на фоне того, что модель предсказывает на их месте."
  zh: "数据 {0} 与模型对它的预测的比较。"

graph.given: {ru: задано, zh: 已知量}
graph.formula: {ru: формула, zh: 确定性量}
graph.observed: {ru: наблюдается, zh: 观测量}
graph.prediction: {ru: прогноз, zh: 预测量}
graph.unknown: {ru: неизвестно, zh: 未知量}
graph.alt: {ru: "Схема модели: {0}.", zh: "模型结构图：{0}。"}
