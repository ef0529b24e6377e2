# statsmodels

statsmodels.tools.add_constant: { learns: nothing }
statsmodels.tsa.tsatools.add_trend: { learns: nothing }
statsmodels.tsa.tsatools.lagmat: { learns: nothing }
statsmodels.imputation.mice.MICEData: { learns: features }

# Each value is estimated from the rows on both sides of it.
statsmodels.tsa.seasonal.seasonal_decompose:
  learns: nothing
  looks_ahead: true
  args: [x, model, filt, period, two_sided=center]
statsmodels.tsa.seasonal.STL: { learns: nothing, looks_ahead: true }
statsmodels.tsa.seasonal.MSTL: { learns: nothing, looks_ahead: true }
statsmodels.tsa.filters.hp_filter.hpfilter: { learns: nothing, looks_ahead: true }
statsmodels.tsa.filters.bk_filter.bkfilter: { learns: nothing, looks_ahead: true }
statsmodels.tsa.filters.cf_filter.cffilter: { learns: nothing, looks_ahead: true }
statsmodels.nonparametric.smoothers_lowess.lowess: { learns: nothing, looks_ahead: true }
