# Reinforcement learning on environments that are built from a table.

stable_baselines3: { kind: learning }
stable_baselines3.PPO: &agent { kind: model, args: [policy, env=data], defaults: { built_with_data: true, known_only: true, of: agent } }
stable_baselines3.A2C: *agent
stable_baselines3.DDPG: *agent
stable_baselines3.DQN: *agent
stable_baselines3.SAC: *agent
stable_baselines3.TD3: *agent
stable_baselines3.common.evaluation.evaluate_policy: { kind: metric }
model.agent.learn: { kind: fit }
