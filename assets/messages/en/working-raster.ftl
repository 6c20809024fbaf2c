## What each line means in the working of the exercises on shading and rasterising. These are plain text, with no-break
## spaces inside formulas. A given's meaning is a short phrase. A hint shows the others, so none gives an answer away.

working-vertex = coordinate of vertex {$vertex}
working-pixel-centre = The pixel is sampled at its centre.
working-scan-line = The scan line of row {$y} passes through the centres of its pixels.
working-depth-slope = The depth of {$polygon} changes by this much for each unit of {$axis}.

working-phong = The intensity is the sum of the three terms.
    .normal = unit normal
    .light = direction toward the light source
    .eye = direction toward the eye
    .ka = ambient reflection coefficient
    .kd = diffuse reflection coefficient
    .ks = specular reflection coefficient
    .n = specular exponent
    .ia = intensity of the ambient light
    .il = intensity of the light source
    .length = Find the length of the given direction.
    .unit = Divide each component by the length to get a unit vector.
    .facing = The dot product is the cosine of the angle between N and L. Multiply corresponding components, and add the products.
    .mirror = R is the reflection of L about the normal. The component along N is kept, and the others change sign.
    .cosine = The dot product is the cosine of the angle between R and V. Multiply corresponding components, and add the products.
    .power = Raise the cosine to the power of the specular exponent.
    .ambient = The ambient term is the ambient intensity times its coefficient.
    .diffuse = By Lambert’s law, the diffuse term is the product of the light source’s intensity, the diffuse coefficient and N·L.
    .specular = Multiply that power by the light source’s intensity and by the specular coefficient.

working-gouraud = Interpolate between the intensities at D and E, with the weights 1 − t and t.
    .vertex = intensity at vertex {$vertex}
    .edge-fraction = The scan line intersects the edge a fraction t of the way from {$from} to {$to}.
    .intersection = Interpolate x between the two vertices, with the weights 1 − t and t.
    .edge = Interpolate the intensity between the two vertices, with the weights 1 − t and t.
    .span-fraction = The centre of the pixel is a fraction t of the way from D to E.

working-zbuffer = The depth test compares the new depth with the one in the buffer ZB, and keeps the greater, which is nearer. The superscript counts the rectangles drawn.
    .first = Find the depth of {$polygon} at its first pixel. Start at vertex {$vertex}, and add the change in depth Δz for the distance moved along each axis.
    .step = Take the depth of {$polygon} itself at the neighbouring pixel, even if it is hidden there, and add the change in depth for one step in {$axis}.

working-edge-table = Edge {$edge} goes in the bucket of the first row whose scan line it intersects. An edge that intersects no scan line is left out.
    .scan-line = The first scan line of edge {$edge} passes through the pixel centres of its bucket’s row.
    .x = Follow edge {$edge} from {$vertex} to its first scan line. Each unit of y adds Δx to x.
    .dx = Δx is the reciprocal of the slope of edge {$edge}. Divide the change in x by the change in y.
    .ymax = Take the greater y of the two endpoints of edge {$edge}.

working-active-edges = Pair the active edges from left to right. Each pair bounds a span of row {$y}, which is filled from its first pixel to its last.
    .given = from the entry of edge {$edge}
    .enter = Edge {$edge} is in bucket {$y}, so it becomes active with the x from the edge table. The superscript is the row.
    .advance = Edge {$edge} has not reached its ymax, so it stays active. Add Δx to its x in the previous row. The superscript is the row.
    .copy = In order of x, active edge {$place} is {$edge}. Its {$field} is the same in every row.
    .first = Span {$span} begins with the first pixel whose centre is on the left edge or to the right of it.
    .last = Span {$span} ends with the last pixel whose centre is to the left of the right edge. A centre exactly on that edge is outside.

working-intervals = Interval {$interval} contains the pixels from its first to its last.
    .width = number of pixels in the row
    .left = {$polygon} begins with the first pixel whose centre is on its left edge or to the right of it.
    .right = {$polygon} ends with the last pixel whose centre is to the left of its right edge.
    .start = The first interval begins with the first pixel of the row.
    .next = The interval begins just after the last pixel of the previous one.
    .border = There are no more edges, so the interval extends to the end of the row.
    .ends = The interval ends with the last pixel of {$polygon}.
    .begins = The interval ends just before the first pixel of {$polygon}.
    .overlap = Find the depth of {$polygon} at the left edge of {$other}, where the two begin to overlap.
    .gap = Where they begin to overlap, {$first} is in front of {$second} by the gap g.
    .intersection = The rectangles intersect where the gap has closed. Each unit of x narrows it by the difference of their depth increments Δz.
    .passes = The interval ends with the last pixel whose centre is to the left of the intersection.
    .covers = Count 1 if {$polygon} covers interval {$interval}, and 0 otherwise. It is enough to test one pixel, such as the last.
    .count = Count the polygons that cover interval {$interval}.
    .depth = Find the depth of {$polygon} at the centre of the interval’s last pixel, from its first vertex and its depth increment Δz.
    .seen = The polygon with the greatest z is visible throughout the interval. If no polygon covers the interval, the background is visible.

working-weights = The weight of a vertex is the fraction of the triangle’s area that lies opposite it.
    .vertex = vertex of the triangle
    .centre = P is the centre of pixel {$pixel}.
    .vectors = Let a be the vector along the opposite edge, and b the vector from the start of that edge to P.
    .function = The cross product of a and b is twice the signed area of the triangle that they span.
    .sum = The three edge functions add up to twice the area of the whole triangle.

working-coverage = The colour of the pixel is the mean of its K samples. The k covered samples have the triangle’s colour, and the others are 0.
    .sample = The pixel begins at {$axis} = {$border}, and the samples are at the centres of its small squares.
    .slope = Along edge {$edge}, x changes by this much for each unit of y.
    .intersection = {$side ->
        [l] Find where the left edge, {$edge}, intersects each row of samples.
       *[r] Find where the right edge, {$edge}, intersects each row of samples.
    }
    .row = In each row, count the samples that lie between the left and the right intersection.
    .missed = This row of samples does not intersect the triangle.
    .count = Add up the covered samples of all the rows.
    .samples = number of samples in a pixel
    .color = linear colour of the triangle
