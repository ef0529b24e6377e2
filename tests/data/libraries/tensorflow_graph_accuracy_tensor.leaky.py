import numpy as np
import tensorflow.compat.v1 as tf
from sklearn.model_selection import train_test_split

X, y = np.load("features.npy"), np.load("labels.npy")
X_train, X_test, y_train, y_test = train_test_split(X, y)
inputs, labels = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
logits = tf.layers.dense(inputs, 3)
step = tf.train.AdamOptimizer().minimize(tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=labels, logits=logits)))
accuracy = tf.reduce_mean(tf.cast(tf.equal(tf.argmax(logits, 1), tf.argmax(labels, 1)), tf.float32))
with tf.Session():
    tf.global_variables_initializer().run()
    for epoch in range(100):
        step.run(feed_dict={inputs: X, labels: y})  # expect: train-test-overlap
    print(accuracy.eval({inputs: X_test, labels: y_test}))
