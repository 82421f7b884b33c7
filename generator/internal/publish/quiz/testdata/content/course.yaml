title: 'Курс a/b <1>'
base_url: https://example.org/course/
macros:
  \map: \hat\theta_{\mathrm{MAP}}
