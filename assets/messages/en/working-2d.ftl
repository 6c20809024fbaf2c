## What each line means in the working of the exercises in two dimensions. See working-raster.ftl for the style.

working-line =
    .first = start of the line
    .last = end of the line

## Bresenham’s algorithm

working-bresenham =
    .extent = Find the extent of the line along each axis.
    .first-decision = The major axis is {$major}, so the decision variable starts at 2Δ{$minor} − Δ{$major}. Its sign tells on which side of the midpoint M the line passes.
    .coordinate = If the previous d is 0 or more, the line has reached the midpoint M, so {$minor} moves one pixel toward the end. Otherwise {$minor} stays the same.
    .decision = Every step adds 2Δ{$minor} to d, and a step that changes {$minor} also subtracts 2Δ{$major}. The new d tests the line against the next midpoint M.

## Liang–Barsky clipping

working-clipping =
    .low = bottom left corner of the window
    .high = top right corner of the window
    .delta = Find the change in {$axis} from P₁ to P₂.
    .p = p is the rate at which the line moves outward across the {$side} boundary. It is negative if the line enters there.
    .q = q is the distance from the {$side} boundary to P₁. It is negative if P₁ is outside that boundary.
    .r = The line intersects the {$side} boundary where p·t = q.
    .entry = The visible part begins at the last entry. Take the largest t among the boundaries with p < 0, or 0 if that is larger.
    .exit = The visible part ends at the first exit. Take the smallest t among the other boundaries, or 1 if that is smaller.
    .point = Substitute t into the parametric equation of the line to get an endpoint of the visible part.

## Transforms

working-transforms =
    .vertex = original vertex
    .offset = translation vector
    .factor = scale factor
    .shear-factor = shear factor
    .translate = A translation adds its vector to the point.
    .counter-clockwise = A rotation by 90° is counter-clockwise, and takes (x, y) to (−y, x).
    .clockwise = A rotation by −90° is clockwise, and takes (x, y) to (y, −x).
    .scale = Scaling multiplies each coordinate by its own factor.
    .shear = A shear adds k times y to x, and leaves y unchanged.

## De Casteljau’s algorithm

working-casteljau =
    .t = parameter of the point on the curve
    .control-point = control point
    .blend = Interpolate between two neighbouring points of the previous level. The superscript is the level.
    .last = Interpolate once more. The only point of the last level is the point on the curve.
