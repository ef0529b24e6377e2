import keras
import tensorflow as tf

(x_train, y_train), (x_test, y_test) = keras.datasets.mnist.load_data()
train = tf.data.Dataset.from_tensor_slices((x_train, y_train)).batch(32)
test = tf.data.Dataset.from_tensor_slices((x_test, y_test)).batch(32)
model, metric = keras.Sequential([keras.layers.Dense(10)]), keras.metrics.SparseCategoricalAccuracy()
history = []
for epoch in range(100):
    for x, y in train:
        with tf.GradientTape() as tape:
            loss = keras.losses.sparse_categorical_crossentropy(y, model(x, training=True))
        tape.gradient(loss, model.trainable_weights)
    for x, y in test:
        metric.update_state(y, model(x))
    history.append(metric.result())
print(history[-1])
