## What each line means in the working of the exercises on shading and rasterising

working-corner = The {$axis} of corner {$corner}.
working-pixel-centre = The {$axis} of the centre of pixel {$pixel}.
working-scan-line = The scan line of row {$y} passes through the centres of its pixels.
working-crossing = The scan line crosses the edge from {$from} to {$to}. Go the same share of the way in x as in y.
working-depth-slope = The change in the depth of {$polygon} for each unit of {$axis}.

working-phong = The intensity is the sum of the three terms.
    .normal = The unit normal of the surface.
    .light = The direction toward the light.
    .eye = The direction toward the eye.
    .ka = The ambient coefficient.
    .kd = The diffuse coefficient.
    .ks = The specular coefficient.
    .n = The specular exponent.
    .ia = The intensity of the ambient light.
    .il = The intensity of the lamp.
    .length = The length of the given direction.
    .unit = Divide each component by the length, to get a unit vector.
    .facing = The cosine of the angle between N and L. Multiply them component by component, and add.
    .mirror = L mirrored in the normal: its part along N stays, and the rest changes sign.
    .cosine = The cosine of the angle between R and V. Multiply them component by component, and add.
    .ambient = The ambient term does not depend on any direction.
    .diffuse = The diffuse term follows Lambert’s cosine law, and is scaled by the lamp’s intensity.
    .specular = Raise R·V to the power n first, and then multiply.

working-gouraud = Interpolate along the span: go the same share of the way from Ia to Ib as the pixel’s centre is from xa to xb.
    .corner = The intensity at corner {$corner}.
    .edge = Interpolate along the edge from {$from} to {$to}: go the same share of the way in intensity as in y.

working-zbuffer = Compare the depth of {$polygon} with what the buffer held. The greater z is nearer, so it is kept.
    .first = The depth of {$polygon} at its first pixel. Start at corner {$corner}, and follow the plane to the pixel’s centre.
    .step = Take the depth of {$polygon} at the neighbouring pixel {$from}, and add its change for one unit of {$axis}.

working-edge-table = Edge {$edge} goes in the bucket of the first row whose scan line it crosses. If it crosses none, it goes in no bucket.
    .scan-line = The first scan line that edge {$edge} crosses runs through the pixel centres of its bucket’s row.
    .x = Start at {$corner}, and follow edge {$edge} to its first scan line. Each unit of y adds Δx.
    .dx = The change in x along edge {$edge} from one row to the next: its change in x, divided by its change in y.
    .ymax = The greater y of the two ends of edge {$edge}.

working-active-edges = Pair the active edges from the left, and fill row {$y} from the first to the last pixel of each span. A span is empty if its last pixel comes before its first.
    .given = The {$field} of edge {$edge} in the edge table.
    .enter = Edge {$edge} is in bucket {$y}, so it becomes active with the x in its box. Δx is not added yet.
    .advance = Edge {$edge} has not reached its ymax, so it stays active. Add its Δx to its x in the row before.
    .copy = Edge {$edge} is number {$place} in order of x. Its {$field} is the same in every row.
    .first = The first pixel of span {$span} is the first whose centre is on the left edge or past it.
    .last = The last pixel of span {$span} is the last whose centre is before the right edge. A centre on that edge is outside.

working-intervals = Interval {$interval} runs from its first pixel to its last.
    .width = The width of the picture in pixels.
    .left = The first pixel of {$polygon} is the first whose centre is on its left edge or past it.
    .right = The last pixel of {$polygon} is the last whose centre is before its right edge.
    .start = The first interval begins with the row’s first pixel.
    .next = An interval begins just after the last pixel of the one before.
    .border = No edge is left, so the interval runs to the end of the row.
    .ends = The interval ends with the last pixel of {$polygon}.
    .begins = The interval ends just before {$polygon} begins.
    .crossing = The x at which {$first} and {$second} have the same depth. Set their two depths equal, and solve for x.
    .passes = The interval ends with the last centre before {$second} passes in front of {$first}.
    .covers = This is 1 if {$polygon} lies over interval {$interval}, and 0 if not. Any pixel of the interval will do, so test its last.
    .count = Count the polygons that lie over interval {$interval}.
    .depth = The depth of {$polygon} at the centre of the interval’s last pixel, found from its first corner and its slope a.
    .seen = The greatest z is nearest, and any one pixel of the interval shows which that is. With no polygon, the background is seen.

working-weights = The weight of {$corner} is the share of the whole area that lies opposite it.
    .function = The cross product of the side from {$from} to {$to} with the vector from {$from} to P is twice their signed area.
    .sum = The three add up to twice the area of the whole triangle.

working-coverage = The pixel’s colour is the mean of its N samples. The n covered ones have the triangle’s colour, and the others add 0.
    .sample = The pixel begins at {$axis} = {$border}. The samples lie in the middle of its small squares, and this is the {$axis} of number {$number}.
    .crossing = Where the edge from {$from} to {$to} crosses row {$number} of the samples.
    .row = Count the samples of row {$number} that are inside. One on a left edge is inside, and one on a right edge is not.
    .missed = Row {$number} of the samples passes the triangle by.
    .count = Add up the covered samples of all the rows.
    .samples = The number of samples in a pixel.
    .color = The linear colour of the triangle.
