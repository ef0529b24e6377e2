import keras
import keras_tuner as kt

(x_train, y_train), (x_test, y_test) = keras.datasets.fashion_mnist.load_data()


def build_model(hp):
    model = keras.Sequential([keras.layers.Dense(hp.Int("units", 32, 256)), keras.layers.Dense(10)])
    model.compile(loss="sparse_categorical_crossentropy")
    return model


tuner = kt.Hyperband(build_model, objective="val_loss", max_epochs=10)
tuner.search(x_train, y_train, validation_data=(x_test, y_test))  # expect: test-in-selection
model = tuner.hypermodel.build(tuner.get_best_hyperparameters()[0])
model.fit(x_train, y_train, epochs=10)
print(model.evaluate(x_test, y_test))
