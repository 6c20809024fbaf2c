## Carrying texture coordinates along a span

carry-heading = Texture coordinates:
carry-ends = a span: s/w, t/w, 1/w at its ends
    .say = Row {$y}: (s, t) runs from {$left} at w = {$left_w} to {$right} at w = {$right_w}.
    .live = w = {$left_w} … {$right_w}
carry-sum = a pixel: add Δ to s/w, t/w, 1/w
    .say = Pixel ({$x}, {$y}): adding their steps brings s/w to {$s_w}, t/w to {$t_w} and 1/w to {$one_w}.
    .live = 1/w = {$one_w}
carry-divide = w ← 1/(1/w); s ← (s/w)·w, t ← (t/w)·w
    .say = Pixel ({$x}, {$y}): one divide gives w = 1/{$one_w} = {$w}, so s = {$s_w} × {$w} = {$s} and t = {$t}.
    .live = w = {$w}
carry-sides = a span: s, t linearly down its edges
    .say = Row {$y}: down the two edges (s, t) has come to {$left} on the left and {$right} on the right.
carry-knot = every N pixels: divide; find Δs, Δt
    .say = A divide at pixel {$column} gives the true (s, t) = ({$s}, {$t}), the end of a straight piece.
    .live = x = {$column}
carry-along = a pixel: s += Δs, t += Δt
    .say = Pixel ({$x}, {$y}): steps of Δs = {$ds} and Δt = {$dt} have brought (s, t) to ({$s}, {$t}).
    .live = Δs = {$ds}
carry-fetch = look up the map at (s, t)
    .say = Pixel ({$x}, {$y}) looks up its map at (s, t) = ({$s}, {$t}).
    .live = ({$s}, {$t})
walk-begin = first pixel: divide for u and f
    .say = Pixel ({$x}, {$y}): one divide starts the walk at {$axis} = {$texel}, with the remainder f = {$f}.
walk-across = next pixel: f += a − cu
    .say = Pixel ({$x}, {$y}), {$axis} = {$texel}: the step in x adds {$added} to f, making {$f}, {$answer ->
        [yes] which is still between 0 and {$limit}
        *[no] which is no longer between 0 and {$limit}
        }.
    .live = f = {$f}
walk-up = while f ≥ cx + d: u += 1, f −= cx + d
    .say = Pixel ({$x}, {$y}), step {$steps}: f = {$before} has reached {$limit}, so {$axis} goes up to {$texel} and f drops to {$f}.
    .live = {$axis} = {$texel}
walk-down = while f < 0: u −= 1, f += cx + d
    .say = Pixel ({$x}, {$y}), step {$steps}: f = {$before} is negative, so {$axis} goes down to {$texel} and f rises to {$f}.
    .live = {$axis} = {$texel}

## Constant z

constantz-slant = find the slant of P's lines of equal z
    .say = {$answer ->
        [yes] The depth of {$polygon} is constant along lines at {$degrees}° to the rows.
        *[no] {$polygon} is parallel to the screen and has one depth all over, so rows will do as its lines.
        }
    .live = {$degrees}°
constantz-line = for each such line across P
    .say = The next line of {$polygon} lies at z = {$z}. Pixels on it: {$count}.
    .live = z = {$z}
constantz-divide = divide once for w; find s, t, Δs, Δt
    .say = One divide gives w = {$w} for the whole line, so each pixel adds Δs = {$ds} and Δt = {$dt}.
    .live = w = {$w}
constantz-along = for each pixel: s += Δs, t += Δt
    .say = {carry-along.say}
    .live = ({$s}, {$t})
constantz-write = ZB ← z, FB ← shade(P, s, t)
    .say = {scan-write.say}
panel-depth-lines = Lines of equal depth
depth-lines-roll = roll
