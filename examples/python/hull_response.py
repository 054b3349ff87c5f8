"""How far a barge heaves for each metre of wave, at each period: its response amplitude operator. It writes hull_response.png."""
import matplotlib.pyplot as plt
import numpy as np

import tarn

STEP, SEGMENT = 1 / 20, 512  # seconds, and steps
ocean = tarn.Ocean(wind=7, swell=0.5, swell_period=10, step_seconds=STEP, without_foam=True)
barge = ocean.add_body(tarn.Shape("box", (6, 2, 16)), density=0.45)

record = np.zeros((12 * SEGMENT, 2))
for row in record:
    ocean.step()
    x, y, z = barge.state.position
    row[:] = ocean.sample(x, z).height, y

# Welch's method: the cross spectrum of wave and heave, over the wave's own spectrum.
segments = np.lib.stride_tricks.sliding_window_view(record - record.mean(0), SEGMENT, 0)[::SEGMENT // 2]
wave, heave = np.fft.rfft(segments * np.hanning(SEGMENT)).transpose(1, 0, 2)[..., 2:14]
response = abs((heave * wave.conj()).mean(0)) / (abs(wave) ** 2).mean(0)
periods = 1 / np.fft.rfftfreq(SEGMENT, STEP)[2:14]
print(f"It heaves {response[-1]:.2f} of the shortest waves, and {response[0]:.2f} of the longest")

figure, (history, operator) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
history.plot(STEP * np.arange(1200), record[-1200:], label=["wave", "barge"])
history.set(xlabel="seconds", ylabel="height (m)")
history.legend()
operator.plot(periods, response, "o-")
operator.set(xlabel="period (s)", ylabel="heave / wave", ylim=0)
figure.savefig("hull_response.png")
