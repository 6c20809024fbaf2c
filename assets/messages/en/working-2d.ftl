## The ends of a line

working-line =
    .first = The line’s first end.
    .last = The line’s last end.

## Bresenham’s algorithm

working-bresenham =
    .a = The line’s length along its longer axis.
    .b = The line’s length along its shorter axis.
    .first-decision = The first value of the decision variable.
    .coordinate = {$axis} moves one pixel toward the last end if the previous d is 0 or more, and otherwise stays.
    .decision = Each step adds 2b to the decision variable. A step that moves along the shorter axis also subtracts 2a.

## Liang–Barsky clipping

working-clipping =
    .low = The window’s bottom left corner.
    .high = The window’s top right corner.
    .delta = The change in {$axis} from the first end to the last.
    .p = How fast the line moves outward across the {$side} side. It is negative if the line enters there.
    .q = How far the first end is inside the {$side} side. It is negative if that end is outside.
    .r = The t at which the line crosses the {$side} side.
    .entry = The visible part begins at the last entry: the largest of 0 and the q/p of the sides with p < 0.
    .exit = The visible part ends at the first exit: the smallest of 1 and the q/p of the other sides.
    .point = Putting t into the line’s parametric equation gives one end of the visible part.

## Transforms

working-transforms =
    .corner = The corner before any transform.
    .offset = The translation vector.
    .factor = The scale factor along this axis.
    .shear-factor = The shear factor.
    .translate = A translation adds its vector to the point.
    .counter-clockwise = A rotation by 90° is counter-clockwise, and takes (x, y) to (−y, x).
    .clockwise = A rotation by −90° is clockwise, and takes (x, y) to (y, −x).
    .scale = Scaling multiplies each coordinate by its own factor.
    .shear = A shear adds k times y to x, and leaves y as it is.

## De Casteljau’s construction

working-casteljau =
    .t = The parameter of the point on the curve.
    .control-point = A control point.
    .blend = The point that is t of the way between two neighbours of the level before. The raised number is the level.
    .last = The last level has one point, which is the point of the curve at t.
