// The groups are centred, and the likelihood is Stan's fused one: on these data that is several times as fast.
data {
  int Groups, Rows;
  array[Rows] int G;
  vector[Rows] X, Z;
  array[Rows] int Y;
}
transformed data {
  matrix[Rows, 2] predictors = append_col(X, Z);
}
parameters {
  real mu, b, c;
  real<lower=0> tau;
  vector[Groups] a;
}
model {
  mu ~ normal(0, 5);
  tau ~ normal(0, 2);
  a ~ normal(mu, tau);
  b ~ normal(0, 5);
  c ~ normal(0, 5);
  Y ~ bernoulli_logit_glm(predictors, a[G], [b, c]');
}
