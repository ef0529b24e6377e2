import dagster as dg

import cleaning
import training

definitions = dg.Definitions(assets=dg.load_assets_from_modules([training, cleaning]))
