## What each line of working means in the exercises on textures. A hint shows these too, so none gives an answer away.

working-texels =
    .coordinate = A texture coordinate of the sample.
    .position = Scale the coordinate to texels. Then subtract a half, so that the texels’ centres fall on whole numbers.
    .index = {$axis ->
        [across] Round down for the column to the left of the sample.
       *[up] Round down for the row below the sample.
    }
    .fraction = {$axis ->
        [across] How far the sample is from the left centres toward the right ones.
       *[up] How far the sample is from the lower centres toward the upper ones.
    }
    .first = The lower left texel, as (column, row). {$wrap ->
        [clamp] Clamping replaces an index outside the map by the nearest one inside it.
        [mirror] A mirrored map repeats every 16 texels, and the second 8 of them run backwards.
       *[repeat] A repeating map takes each index modulo 8.
    }
    .right = The lower right texel is in the same row and the next column, which is wrapped if it is outside the map.
    .above = The upper left texel is in the same column and the next row, which is wrapped if it is outside the map.
    .last = The upper right texel has the column of the lower right one, and the row of the upper left one.
    .weight = A texel’s weight is the area of the rectangle between the sample and the opposite centre, so a nearer texel counts for more.
working-perspective =
    .start = The value of {$name} where the span begins.
    .end = The value of {$name} where the span ends.
    .step = {$name} is linear on the screen, so it changes by the same step from each pixel to the next.
    .half-step = The first pixel is sampled half a pixel into the span, so add half a step.
    .no-step = The first pixel is sampled exactly where the span begins.
    .next = Add one step to the value at the pixel before. This is the same as interpolating between the ends.
    .divide = Dividing s/w by 1/w cancels w, and leaves the perspective-correct s.
working-hyperbolic =
    .coefficient = A coefficient of the quotient (ax + b)/(cx + d).
    .first-denominator = The denominator cx + d, with x = 0.
    .first-texel = At x = 0 the numerator is b. The texel is the quotient rounded down.
    .first-remainder = The remainder is what that division leaves of the numerator.
    .denominator = The denominator changes by c from each pixel to the next.
    .trial = If u stayed as it was, one step in x would add a − uc to the remainder.
    .texel = u stays if that remainder is at least 0 and less than cx + d. Otherwise u moves up for a remainder that is too large, or down for a negative one, until it is in range.
    .remainder = Each move of u up takes the new cx + d from the remainder, and each move down adds it.
working-projector =
    .point = A coordinate of the point in the world.
    .entry = The entry of {$matrix} in row {$row} and column {$column}.
    .product = Multiply row {$row} of {$matrix} by the point, entry by entry, and add the products. The point’s fourth coordinate is 1.
    .divide = Dividing by q gives the coordinate on the slide.
    .lit = lit
    .test = The point is lit only if it is in front of the projector, where q is positive, and both of its coordinates on the slide are between 0 and 1.
working-cube-map =
    .component = A component of the direction.
    .face = The component of the greatest magnitude chooses the axis: x for s, y for t, and z for p. Its sign chooses between that axis’s two faces.
    .major = m is the magnitude of the component that chose the face.
    .minor = The component that runs “{$column}” on this face, with the sign that the face’s row of the table gives it.
    .coordinate = Dividing by m gives a number from −1 to 1. Add 1 and halve it, so that it runs from 0 to 1.
