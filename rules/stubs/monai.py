"""MONAI's inferers, which call the network that they are given."""


def sliding_window_inference(inputs, roi_size=None, sw_batch_size=None, predictor=None, *args, **options):
    return predictor(inputs)
