## What each line means in the working of the exercises on textures. See working-raster.ftl for the style.

working-texels =
    .coordinate = texture coordinate of the sample
    .position = Convert each coordinate to texels, and subtract a half so that the texel centres fall on integers.
    .index = Round down to get the column i and the row j of the lower left texel, before wrapping.
    .fraction = The sample lies α to the right of the centre of texel T₀₀, and β above it.
    .first = Wrap the column and the row to get texel T₀₀. {$wrap ->
        [clamp] Clamping replaces an index outside the texture by the nearest one inside it.
        [mirror] A mirrored texture repeats every 16 texels, and the second 8 are in reverse order.
       *[repeat] For a repeating texture, take each index modulo 8.
    }
    .right = Texel T₁₀ is in the same row as T₀₀ and in the next column, which is wrapped if it is outside the texture.
    .above = Texel T₀₁ is in the same column as T₀₀ and in the next row, which is wrapped if it is outside the texture.
    .last = Texel T₁₁ is in the column of T₁₀ and the row of T₀₁.
    .weight = The weight of a texel is the area of the rectangle between the sample and the centre of the opposite texel.
working-perspective =
    .at-start = value at the start of the span
    .at-end = value at the end of the span
    .ends = Compute {$name} at the start a and the end b of the span.
    .step = {$name} is linear on the screen, so it changes by the same increment from each pixel to the next.
    .half-step = The first pixel is sampled half a pixel from the start of the span, so add half the increment.
    .no-step = The first pixel is sampled exactly at the start of the span.
    .next = Add the increment to the value at the previous pixel. This gives the same result as interpolating between the ends.
    .divide = Dividing s/w by 1/w cancels w, and leaves the perspective-correct s.
working-hyperbolic =
    .coefficient = given coefficient
    .first-denominator = Put x = 0 into the denominator.
    .first-texel = At x = 0 the numerator is b. Divide, and round down to get the texel.
    .first-remainder = The remainder is the part of the numerator that the division leaves over.
    .denominator = The denominator changes by c from each pixel to the next.
    .increment = First suppose that u does not change. One step in x then changes the remainder by Δf.
    .trial = Add this change to the previous remainder.
    .texel = The remainder must be at least 0 and less than cx + d. Raise u by 1 for each cx + d that must be subtracted to achieve this, or lower it by 1 for each that must be added.
    .change = u has changed by just enough to bring the remainder back into its range.
    .remainder = Adjust the remainder by the new cx + d for each texel that u has moved.
working-projector =
    .point = world coordinate of the point
    .entry = entry in row {$row} of {$matrix}
    .product = Take the dot product of row {$row} of {$matrix} with the point, whose fourth coordinate is 1.
    .divide = Divide by q to get the coordinate on the slide.
    .lit = lit
    .test = The point is lit only if it is in front of the projector, where q is positive, and both of its coordinates are between 0 and 1.
working-cube-map =
    .component = component of the direction
    .face = The component with the greatest absolute value chooses the axis, where s, t and p stand for x, y and z. Its sign chooses between the two faces on that axis.
    .major = Take the absolute value of the component that chose the face.
    .minor = Look up the component and its sign in the table, in the row of this face and the column “{$column}”.
    .coordinate = Dividing by m, the greatest absolute component, gives a number between −1 and 1. Add 1 and halve the result to map it to the range from 0 to 1.
