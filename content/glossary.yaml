- en: Bayes' rule
  ru:
    name: формула Байеса
    definition: 'Правило пересчёта вероятностей после наблюдения: $p(\theta \mid D) = p(D \mid \theta)\,p(\theta)/p(D)$.'
    synonyms: [теорема Байеса, правило Байеса]
  zh:
    name: 贝叶斯公式
    definition: '根据观测更新概率的法则：$p(\theta \mid D) = p(D \mid \theta)\,p(\theta)/p(D)$。'
    synonyms: [贝叶斯定理, 贝叶斯法则]
  synonyms: [Bayes' theorem]

- en: conditional probability
  ru:
    name: условная вероятность
    definition: 'Вероятность события $A$, когда известно, что произошло $B$: $P(A \mid B) = P(A \cap B)/P(B)$.'
  zh:
    name: 条件概率
    definition: '已知 $B$ 发生时 $A$ 发生的概率：$P(A \mid B) = P(A \cap B)/P(B)$。'

- en: prior
  ru:
    name: априорное распределение
    definition: 'Распределение $p(\theta)$, которое описывает, что известно о параметре до опыта.'
    synonyms: [априорное]
  zh:
    name: 先验分布
    definition: '看到数据之前参数的分布 $p(\theta)$，表示事先对参数的了解。'
    synonyms: [先验]
  synonyms: [prior distribution]

- en: posterior
  ru:
    name: апостериорное распределение
    definition: 'Распределение параметра с учётом данных, $p(\theta \mid D)$. Пропорционально произведению правдоподобия и априорной плотности.'
    synonyms: [апостериорное]
  zh:
    name: 后验分布
    definition: '看到数据之后参数的分布 $p(\theta \mid D)$，正比于似然与先验的乘积。'
    synonyms: [后验]
  synonyms: [posterior distribution]

- en: likelihood
  ru:
    name: правдоподобие
    definition: 'Вероятность или плотность наблюдаемых данных как функция параметра: $L(\theta) = p(D \mid \theta)$. Распределением по $\theta$ не является.'
    synonyms: [функция правдоподобия]
  zh:
    name: 似然
    definition: '把已有数据的概率或密度看作参数的函数，即 $L(\theta) = p(D \mid \theta)$。它不是 $\theta$ 的分布。'
    synonyms: [似然函数]
  synonyms: [likelihood function]

- en: evidence
  ru:
    name: обоснованность
    definition: 'Правдоподобие, усреднённое по априорному распределению, $p(D)$. Нормирует апостериорное распределение и служит для сравнения моделей.'
    synonyms: [маргинальное правдоподобие, свидетельство]
  zh:
    name: 证据
    definition: '似然按先验求得的平均值 $p(D)$，用于后验的归一化和模型比较。'
    synonyms: [模型证据, 边际似然, 边缘似然]
  synonyms: [marginal likelihood]

- en: maximum likelihood estimate
  ru:
    name: оценка максимального правдоподобия
    definition: 'Значение параметра, при котором правдоподобие наибольшее. Для монеты это доля успехов $s/n$.'
    synonyms: [максимум правдоподобия, ОМП]
  zh:
    name: 极大似然估计
    definition: '使似然最大的参数值。对硬币而言，就是成功的频率 $s/n$。'
    synonyms: [极大似然, 最大似然, 最大似然估计]
  synonyms: [MLE, maximum likelihood]

- en: maximum a posteriori estimate
  ru:
    name: оценка апостериорного максимума
    definition: 'Мода апостериорного распределения. Максимизирует $\log L(\theta) + \log p(\theta)$ и зависит от выбора координат.'
    synonyms: [максимум апостериорной плотности]
  zh:
    name: 最大后验估计
    definition: '后验分布的众数。它使 $\log L(\theta) + \log p(\theta)$ 最大，结果与坐标的选取有关。'
    synonyms: [最大后验, 极大后验估计]
  synonyms: [MAP, maximum a posteriori]

- en: mode
  ru:
    name: мода
    definition: 'Точка, в которой плотность распределения наибольшая.'
  zh:
    name: 众数
    definition: '使概率密度达到最大的点。'

- en: point estimate
  ru:
    name: точечная оценка
    definition: 'Одно значение параметра, выбранное по данным, например MLE или MAP. О своей надёжности оно ничего не сообщает.'
  zh:
    name: 点估计
    definition: '根据数据给出的单个参数值，如 MLE 或 MAP。它本身并不说明自己有多可靠。'

- en: median
  ru:
    name: медиана
    definition: 'Точка, слева и справа от которой лежит по половине вероятности. В отличие от моды и среднего, сохраняется при монотонной замене координаты.'
  zh:
    name: 中位数
    definition: '两侧概率各占一半的点。与众数和均值不同，它在单调的坐标变换下保持不变。'

- en: beta distribution
  ru:
    name: бета-распределение
    definition: 'Распределение на отрезке от 0 до 1 с плотностью, пропорциональной $\theta^{\alpha-1}(1-\theta)^{\beta-1}$.'
  zh:
    name: Beta 分布
    definition: '在 0 到 1 之间取值、密度正比于 $\theta^{\alpha-1}(1-\theta)^{\beta-1}$ 的分布。'
    synonyms: [贝塔分布]

- en: beta function
  ru:
    name: бета-функция
    definition: 'Интеграл $B(\alpha, \beta) = \int_0^1 \theta^{\alpha-1}(1-\theta)^{\beta-1}\,d\theta$, который нормирует плотность бета-распределения.'
  zh:
    name: Beta 函数
    definition: '积分 $B(\alpha, \beta) = \int_0^1 \theta^{\alpha-1}(1-\theta)^{\beta-1}\,d\theta$，即 Beta 分布的归一化常数。'
    synonyms: [贝塔函数]

- en: conjugate prior
  ru:
    name: сопряжённое априорное распределение
    definition: 'Априорное распределение из семейства, в котором при данном правдоподобии остаётся и апостериорное.'
    synonyms: [сопряжённость]
  zh:
    name: 共轭先验
    definition: '给定似然，若后验与先验属于同一分布族，就称该先验为共轭先验。'

- en: improper prior
  ru:
    name: несобственное априорное распределение
    definition: 'Неотрицательная функция с бесконечным интегралом, взятая вместо априорной плотности. Обоснованность с ней не определена.'
  zh:
    name: 非正常先验
    definition: '当作先验密度使用、积分却发散的非负函数。采用这种先验时，证据没有定义。'
    synonyms: [反常先验]

- en: Jeffreys prior
  ru:
    name: априорное распределение Джеффриса
    definition: 'Априорное распределение, построенное по правилу, которое не зависит от выбора координат. Для монеты это $\mathrm{Beta}(1/2, 1/2)$.'
  zh:
    name: 杰弗里斯先验
    definition: '按一条与坐标选取无关的规则构造的先验。对硬币而言是 $\mathrm{Beta}(1/2, 1/2)$。'
    synonyms: [Jeffreys 先验]

- en: Cromwell's rule
  ru:
    name: правило Кромвеля
    definition: 'Совет назначать нулевую априорную вероятность только невозможному: никакие данные не сделают её положительной.'
  zh:
    name: 克伦威尔法则
    definition: '只给不可能的事以零先验概率，因为再多的数据也无法把零变成正数。'

- en: credible interval
  ru:
    name: достоверный интервал
    definition: 'Интервал, в котором параметр лежит с заданной апостериорной вероятностью. В курсе от распределения отрезаются равные хвосты.'
    synonyms: [байесовский интервал]
  zh:
    name: 可信区间
    definition: '以给定的后验概率包含参数的区间。本课程从分布两端截去相等的概率。'

- en: pseudo-observation
  ru:
    name: псевдонаблюдение
    definition: 'Воображаемое наблюдение, которым выражают действие априорного распределения. В оценку MAP распределение $\mathrm{Beta}(\alpha, \beta)$ вносит $\alpha-1$ успехов и $\beta-1$ неудач.'
  zh:
    name: 伪观测
    definition: '用来表示先验作用的假想观测。求 MAP 时，$\mathrm{Beta}(\alpha, \beta)$ 相当于 $\alpha-1$ 次成功和 $\beta-1$ 次失败。'
    synonyms: [伪计数]
  synonyms: [pseudocount]

- en: Laplace smoothing
  ru:
    name: сглаживание Лапласа
    definition: 'Оценка $(s+1)/(n+2)$. Это апостериорное среднее при равномерном априорном распределении и мода при $\mathrm{Beta}(2, 2)$.'
    synonyms: [правило Лапласа]
  zh:
    name: 拉普拉斯平滑
    definition: '估计式 $(s+1)/(n+2)$。它既是均匀先验下的后验均值，也是先验为 $\mathrm{Beta}(2, 2)$ 时的后验众数。'
    synonyms: [加一平滑]
  synonyms: [add-one smoothing]

- en: overfitting
  ru:
    name: переобучение
    definition: 'Подгонка модели под случайные особенности выборки, которая ухудшает прогноз на новых данных.'
  zh:
    name: 过拟合
    definition: '模型把样本中的偶然因素也学了进去，因而在新数据上预测变差。'
    synonyms: [过度拟合]

- en: underfitting
  ru:
    name: недообучение
    definition: 'Неспособность слишком простой или слишком сильно оштрафованной модели передать закономерность в данных.'
  zh:
    name: 欠拟合
    definition: '模型过于简单或惩罚过重，连数据中的规律也没有学到。'

- en: regularisation
  ru:
    name: регуляризация
    definition: 'Добавление к функции потерь штрафа за нежелательные значения параметров. В оценке MAP штраф равен $-\log p(\theta)$.'
    synonyms: [регуляризатор]
  zh:
    name: 正则化
    definition: '在损失函数中加入对参数的惩罚。在 MAP 中，这个惩罚就是 $-\log p(\theta)$。'
    synonyms: [正则项]
  synonyms: [regularization]

- en: least squares
  ru:
    name: метод наименьших квадратов
    definition: 'Выбор весов с наименьшей суммой квадратов остатков. Совпадает с MLE при независимом нормальном шуме постоянной дисперсии.'
    synonyms: [МНК]
  zh:
    name: 最小二乘法
    definition: '选取使残差平方和最小的权重。噪声独立、同方差且服从正态分布时，它就是极大似然估计。'
    synonyms: [最小二乘]

- en: normal equations
  ru:
    name: нормальные уравнения
    definition: 'Система $X^\top X w = X^\top y$, которая задаёт решение метода наименьших квадратов.'
  zh:
    name: 正规方程
    definition: '最小二乘解所满足的方程 $X^\top X w = X^\top y$。'

- en: ridge regression
  ru:
    name: гребневая регрессия
    definition: 'Наименьшие квадраты со штрафом $\lambda\lVert w\rVert^2$. Оценка MAP при нормальном априорном распределении, $\lambda = \sigma^2/\tau^2$.'
    synonyms: [ридж-регрессия]
  zh:
    name: 岭回归
    definition: '带惩罚 $\lambda\lVert w\rVert^2$ 的最小二乘，即正态先验下的 MAP，其中 $\lambda = \sigma^2/\tau^2$。'
    synonyms: [脊回归]
  synonyms: [L2 regularisation]

- en: weight decay
  ru:
    name: затухание весов
    definition: 'Умножение весов на число чуть меньше единицы на каждом шаге обучения. В обычном градиентном спуске равносильно $L_2$-штрафу.'
  zh:
    name: 权重衰减
    definition: '训练的每一步都把权重乘上一个略小于 1 的数。在普通的梯度下降中，它等价于 $L_2$ 惩罚。'

- en: lasso
  ru:
    name: лассо
    definition: 'Наименьшие квадраты со штрафом $\lambda\lVert w\rVert_1$. Оценка MAP при априорном распределении Лапласа; может обращать веса точно в нуль.'
  zh:
    name: Lasso
    definition: '带惩罚 $\lambda\lVert w\rVert_1$ 的最小二乘，即拉普拉斯先验下的 MAP，能使一部分权重恰好为零。'
    synonyms: [套索回归]
  synonyms: [L1 regularisation]

- en: Laplace distribution
  ru:
    name: распределение Лапласа
    definition: 'Распределение с острой вершиной. При нулевом среднем и масштабе $b$ его плотность равна $e^{-\lvert w\rvert/b}/(2b)$.'
  zh:
    name: 拉普拉斯分布
    definition: '带尖峰的分布。均值为零、尺度为 $b$ 时，密度为 $e^{-\lvert w\rvert/b}/(2b)$。'

- en: sparsity
  ru:
    name: разреженность
    definition: 'Свойство вектора, у которого многие координаты в точности равны нулю.'
  zh:
    name: 稀疏性
    definition: '向量的许多分量恰好为零的性质。'
    synonyms: [稀疏]

- en: soft thresholding
  ru:
    name: мягкий порог
    definition: 'Правило, которое обнуляет числа, не превосходящие порога по модулю, а остальные сдвигает к нулю на величину порога. Решает задачу лассо для одного веса.'
  zh:
    name: 软阈值
    definition: '绝对值不超过阈值的数归零，其余的数向零移动一个阈值。它给出只有一个权重时 Lasso 的解。'

- en: coordinate descent
  ru:
    name: покоординатный спуск
    definition: 'Поиск минимума, при котором переменные улучшают по очереди, каждый раз закрепляя остальные.'
  zh:
    name: 坐标下降法
    definition: '每次固定其他变量、只优化一个变量，如此轮流进行的求最小值方法。'
    synonyms: [坐标下降]

- en: predictive distribution
  ru:
    name: предсказательное распределение
    definition: 'Распределение будущего наблюдения, усреднённое по апостериорному распределению параметра.'
    synonyms: [прогнозное распределение]
  zh:
    name: 预测分布
    definition: '未来观测的分布，由各参数值下的预测按后验加权平均得到。'
    synonyms: [后验预测分布]
  synonyms: [posterior predictive]

- en: full Bayesian inference
  ru:
    name: полный байесовский вывод
    definition: 'Расчёт, в котором сохраняют всё апостериорное распределение и усредняют по нему прогноз.'
    synonyms: [полный вывод]
  zh:
    name: 完全贝叶斯推断
    definition: '保留整个后验分布，并按它对预测求平均的方法。'
    synonyms: [完全贝叶斯]

- en: beta-binomial distribution
  ru:
    name: бета-биномиальное распределение
    definition: 'Распределение числа успехов в серии бросков, когда вероятность успеха сама имеет бета-распределение.'
  zh:
    name: Beta-二项分布
    definition: '成功概率本身服从 Beta 分布时，若干次试验中成功次数的分布。'

- en: Jacobian
  ru:
    name: якобиан
    definition: 'Множитель $\lvert d\theta/d\varphi\rvert$, на который умножается плотность при переходе от координаты $\theta$ к $\varphi$.'
  zh:
    name: 雅可比因子
    definition: '坐标从 $\theta$ 换成 $\varphi$ 时，密度需要乘上的因子 $\lvert d\theta/d\varphi\rvert$。'
    synonyms: [雅可比行列式]

- en: Monte Carlo method
  ru:
    name: метод Монте-Карло
    definition: 'Способ оценить интеграл или вероятность средним по случайной выборке.'
    synonyms: [Монте-Карло]
  zh:
    name: 蒙特卡罗方法
    definition: '用随机样本的平均值来估计积分或概率的方法。'
    synonyms: [蒙特卡罗, 蒙特卡洛, 蒙特卡洛方法]
  synonyms: [Monte Carlo]

- en: Markov chain Monte Carlo
  ru:
    name: Монте-Карло по схеме марковских цепей
    definition: 'Методы, которые получают случайные значения из распределения, известного с точностью до постоянного множителя.'
  zh:
    name: 马尔可夫链蒙特卡罗
    definition: '一类抽样方法，即使不知道密度的归一化常数，也能从该分布中抽样。'
    synonyms: [马尔可夫链蒙特卡洛, 马尔科夫链蒙特卡洛]
  synonyms: [MCMC]

- en: Bayes factor
  ru:
    name: байесовский фактор
    definition: 'Отношение обоснованностей двух моделей. Показывает, во сколько раз данные изменили шансы одной против другой.'
    synonyms: [коэффициент Байеса]
  zh:
    name: 贝叶斯因子
    definition: '两个模型的证据之比。先验概率之比乘上它，就是后验概率之比。'

- en: Occam factor
  ru:
    name: множитель Оккама
    definition: 'Отношение обоснованности к наибольшему правдоподобию. Не превосходит единицы и служит платой модели за гибкость.'
    synonyms: [фактор Оккама]
  zh:
    name: 奥卡姆因子
    definition: '证据与似然最大值之比。它不超过 1，是模型为灵活付出的代价。'

- en: covariance matrix
  ru:
    name: ковариационная матрица
    definition: 'Матрица, на диагонали которой стоят дисперсии координат случайного вектора, а вне диагонали — их ковариации.'
  zh:
    name: 协方差矩阵
    definition: '对角线上是随机向量各分量的方差、其余位置是分量之间协方差的矩阵。'

- en: precision matrix
  ru:
    name: матрица точности
    definition: 'Матрица, обратная ковариационной. Для одной величины точность равна единице, делённой на дисперсию.'
  zh:
    name: 精度矩阵
    definition: '协方差矩阵的逆。对单个变量，精度就是方差的倒数。'
    synonyms: [精度]
  synonyms: [precision]

- en: Bayesian linear regression
  ru:
    name: байесовская линейная регрессия
    definition: 'Линейная модель, в которой находят всё апостериорное распределение весов и усредняют по нему прогноз.'
  zh:
    name: 贝叶斯线性回归
    definition: '求出权重的整个后验分布，并据此对预测求平均的线性模型。'

- en: Poisson distribution
  ru:
    name: распределение Пуассона
    definition: 'Распределение числа независимых событий за единицу времени, если в среднем их $\lambda$: $P(k) = \lambda^k e^{-\lambda}/k!$.'
  zh:
    name: 泊松分布
    definition: '相互独立的事件在单位时间内平均发生 $\lambda$ 次时，发生次数的分布：$P(k) = \lambda^k e^{-\lambda}/k!$。'
    synonyms: [Poisson 分布]

- en: gamma distribution
  ru:
    name: гамма-распределение
    definition: 'Распределение положительной величины с плотностью, пропорциональной $\lambda^{\alpha-1} e^{-\beta\lambda}$. Сопряжено к распределению Пуассона; $\beta$ в курсе — интенсивность, а не масштаб.'
  zh:
    name: Gamma 分布
    definition: '取正值、密度正比于 $\lambda^{\alpha-1} e^{-\beta\lambda}$ 的分布，与泊松分布共轭。本课程中 $\beta$ 是速率参数，不是尺度参数。'
    synonyms: [伽马分布, 伽玛分布]

- en: negative binomial distribution
  ru:
    name: отрицательное биномиальное распределение
    definition: 'Распределение Пуассона, усреднённое по гамма-распределению его параметра. Его дисперсия больше среднего.'
  zh:
    name: 负二项分布
    definition: '泊松分布的参数服从 Gamma 分布时，对参数求平均所得的分布。它的方差大于均值。'

- en: Dirichlet distribution
  ru:
    name: распределение Дирихле
    definition: 'Обобщение бета-распределения на вероятности многих исходов, с плотностью, пропорциональной $\prod_j \theta_j^{\alpha_j-1}$.'
  zh:
    name: 狄利克雷分布
    definition: 'Beta 分布在多种结果上的推广，密度正比于 $\prod_j \theta_j^{\alpha_j-1}$。'
    synonyms: [Dirichlet 分布, 狄利克莱分布]

- en: A/B test
  ru:
    name: A/B-тест
    definition: 'Опыт, в котором два варианта показывают случайно набранным группам и сравнивают результаты.'
  zh:
    name: A/B 测试
    definition: '把两个方案分别展示给随机分成的两组人，再比较结果的试验。'

- en: expected loss
  ru:
    name: ожидаемые потери
    definition: 'Апостериорное среднее того, сколько решение проигрывает наилучшему при известных параметрах.'
  zh:
    name: 期望损失
    definition: '与参数已知时的最优决策相比，一个决策所受损失的后验均值。'

- en: p-value
  ru:
    name: p-значение
    definition: 'Вероятность получить отклонение не меньше наблюдаемого, если проверяемая гипотеза верна. Вероятностью самой гипотезы не является.'
  zh:
    name: p 值
    definition: '假设成立时，出现不小于实际观测的偏差的概率。它不是假设成立的概率。'

- en: logistic regression
  ru:
    name: логистическая регрессия
    definition: 'Модель, в которой логит вероятности, $\log\frac{\theta}{1-\theta}$, линейно зависит от признаков.'
  zh:
    name: 逻辑回归
    definition: '假定对数几率 $\log\frac{\theta}{1-\theta}$ 是特征的线性函数的模型。'
    synonyms: [对数几率回归, 逻辑斯谛回归, Logistic 回归]

- en: Laplace approximation
  ru:
    name: приближение Лапласа
    definition: 'Замена апостериорного распределения нормальным с той же вершиной и той же кривизной логарифма плотности в ней.'
  zh:
    name: 拉普拉斯近似
    definition: '用正态分布代替后验分布，使两者的峰以及对数密度在峰处的曲率都相同。'

- en: separation
  ru:
    name: разделимые классы
    definition: 'Случай, когда линейная граница безошибочно делит классы. Оценки MLE в логистической регрессии тогда не существует.'
    synonyms: [разделимые данные]
  zh:
    name: 完全可分
    definition: '线性边界能把两类毫无差错地分开的情形。这时逻辑回归的 MLE 不存在。'
    synonyms: [线性可分]

- en: Metropolis algorithm
  ru:
    name: алгоритм Метрополиса
    definition: 'Блуждание, которое принимает симметричное случайное предложение с вероятностью, равной отношению плотностей, а если оно больше единицы — всегда.'
    synonyms: [шаг Метрополиса]
  zh:
    name: Metropolis 算法
    definition: '一种随机游走：对称地提议一个新点，以两处密度之比为概率接受它，比值大于 1 时总是接受。'
    synonyms: [梅特罗波利斯算法]

- en: Hamiltonian Monte Carlo
  ru:
    name: гамильтонов метод Монте-Карло
    definition: 'Вариант MCMC, который строит далёкие предложения с помощью градиента логарифма плотности.'
  zh:
    name: 哈密顿蒙特卡罗
    definition: '借助对数密度的梯度来提议远处新点的 MCMC 方法。'
    synonyms: [哈密顿蒙特卡洛, 汉密尔顿蒙特卡洛]
  synonyms: [HMC, NUTS]

- en: effective sample size
  ru:
    name: эффективный размер выборки
    definition: 'Число независимых значений, которые дали бы среднее с той же точностью, что и цепь.'
    synonyms: [эффективный размер]
  zh:
    name: 有效样本量
    definition: '要使均值的估计与这条链一样准，所需的独立样本的个数。'
  synonyms: [ESS]

- en: Monte Carlo error
  ru:
    name: ошибка Монте-Карло
    definition: 'Погрешность от замены интеграла средним по выборке, $\sigma/\sqrt{N_{\mathrm{eff}}}$. Убывает с длиной счёта, в отличие от апостериорного разброса $\sigma$.'
  zh:
    name: 蒙特卡罗误差
    definition: '用样本平均代替积分带来的误差 $\sigma/\sqrt{N_{\mathrm{eff}}}$。与后验标准差 $\sigma$ 不同，它随抽样次数增加而减小。'
    synonyms: [蒙特卡洛误差]
  synonyms: [MCSE]

- en: hierarchical model
  ru:
    name: иерархическая модель
    definition: 'Модель, в которой параметры групп имеют общее априорное распределение с неизвестными параметрами.'
    synonyms: [многоуровневая модель]
  zh:
    name: 层次模型
    definition: '各组的参数服从共同的先验，而先验的参数也未知的模型。'
    synonyms: [分层模型, 多层模型]
  synonyms: [multilevel model]

- en: hyperparameter
  ru:
    name: гиперпараметр
    definition: 'Параметр априорного распределения. В иерархической модели его оценивают вместе с остальными.'
  zh:
    name: 超参数
    definition: '先验分布的参数。在层次模型中，它与其他参数一起估计。'

- en: partial pooling
  ru:
    name: частичное объединение
    definition: 'Оценивание, при котором каждая группа сдвигается к общему среднему тем сильнее, чем менее точны её собственные данные.'
  zh:
    name: 部分合并
    definition: '让各组的估计向总均值靠拢的做法；一个组自己的数据越不准，靠拢得越多。'
    synonyms: [部分池化]

- en: shrinkage
  ru:
    name: сжатие
    definition: 'Сдвиг оценки от того, что говорят одни данные, к центру априорного распределения.'
  zh:
    name: 收缩
    definition: '估计值从单凭数据得到的位置向先验中心移动的现象。'

- en: change point
  ru:
    name: точка разладки
    definition: 'Момент, начиная с которого данные подчиняются другому распределению.'
    synonyms: [разладка]
  zh:
    name: 变点
    definition: '数据所服从的分布发生改变的时刻。'

- en: mixture distribution
  ru:
    name: смесь распределений
    definition: 'Распределение, плотность которого равна взвешенной сумме нескольких плотностей. Возникает, когда неизвестно, из какой группы пришло наблюдение.'
    synonyms: [смесь]
  zh:
    name: 混合分布
    definition: '密度为若干个密度的加权和的分布。不知道观测来自哪一组时，就会遇到它。'
    synonyms: [混合模型, 混合密度]
  synonyms: [mixture model]

- en: EM algorithm
  ru:
    name: EM-алгоритм
    definition: 'Поиск оценки MLE или MAP, при котором по очереди находят распределение скрытых величин и наилучшие при нём параметры.'
    synonyms: [EM]
  zh:
    name: EM 算法
    definition: '轮流求隐变量的分布和该分布下的最优参数，从而得到 MLE 或 MAP 的方法。'
    synonyms: [期望最大化算法, EM]
  synonyms: [expectation-maximisation]

- en: label switching
  ru:
    name: перестановка меток
    definition: 'Симметрия смеси: от перенумерации компонент апостериорная плотность не меняется, поэтому у неё несколько одинаковых вершин.'
  zh:
    name: 标签交换
    definition: '混合模型的一种对称性：给各成分重新编号，后验密度不变，因而有几个同样的峰。'
    synonyms: [标签切换]

- en: Gaussian process
  ru:
    name: гауссовский процесс
    definition: 'Случайная функция, значения которой в любом конечном наборе точек совместно нормальны. Служит априорным распределением на функциях.'
    synonyms: [гауссов процесс]
  zh:
    name: 高斯过程
    definition: '在任意有限个点上的值都服从联合正态分布的随机函数，可用作函数的先验。'

- en: kernel
  ru:
    name: ядро
    definition: 'Функция $k(x, x'')$, которая задаёт ковариацию значений гауссовского процесса в двух точках.'
    synonyms: [ковариационная функция]
  zh:
    name: 核函数
    definition: '给出高斯过程在两点的值的协方差的函数 $k(x, x'')$。'
    synonyms: [核, 协方差函数]
  synonyms: [covariance function]

- en: length scale
  ru:
    name: масштаб длины
    definition: 'Параметр ядра: расстояние, на котором значения функции перестают быть тесно связаны.'
  zh:
    name: 长度尺度
    definition: '核函数的参数，表示相隔多远之后，函数值不再密切相关。'

- en: prior predictive check
  ru:
    name: априорная предсказательная проверка
    definition: 'Просмотр данных, которые модель порождает при параметрах из априорного распределения.'
  zh:
    name: 先验预测检验
    definition: '从先验中抽取参数并生成数据，看这些数据是否合理。'

- en: posterior predictive check
  ru:
    name: апостериорная предсказательная проверка
    definition: 'Сравнение настоящих данных с повторами, которые модель порождает при параметрах из апостериорного распределения.'
  zh:
    name: 后验预测检验
    definition: '从后验中抽取参数并生成重复数据，再与实际数据比较。'

- en: overdispersion
  ru:
    name: избыточная дисперсия
    definition: 'Разброс данных, больший, чем допускает модель. Для распределения Пуассона это дисперсия, которая больше среднего.'
    synonyms: [сверхдисперсия]
  zh:
    name: 过度离散
    definition: '数据的波动超出模型所能容许的程度。对泊松分布而言，就是方差大于均值。'
    synonyms: [过离散]

- en: leave-one-out cross-validation
  ru:
    name: скользящий контроль
    definition: 'Оценка качества прогноза: каждое наблюдение предсказывают по всем остальным и складывают логарифмы полученных вероятностей.'
    synonyms: [перекрёстная проверка, кросс-валидация]
  zh:
    name: 留一交叉验证
    definition: '用其余所有观测来预测每一个观测，把所得概率的对数相加，以此衡量预测的好坏。'
    synonyms: [留一法]
  synonyms: [LOO]
