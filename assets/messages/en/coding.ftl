## Why GLSL does not compile, or cannot go on.

glsl-at-line = Line {$line}: {$cause}
glsl-too-long = Code may have at most {$lines} lines and {$kilobytes} KB.
glsl-too-large = This is too large to work with.
glsl-too-deep = This is nested too deeply. Give some of it a variable of its own.
glsl-memory = This code needs room for more than {$words} numbers. Make its arrays smaller.
glsl-lookalike = “{$found}” only looks like {$plain}. Type it again with the English keyboard.
glsl-stray = GLSL has no “{$found}” outside a comment.
glsl-directive = Only #define, #undef, #ifdef, #ifndef, #if with one flag, #else and #endif are understood.
glsl-macro-arguments = The macro {$name} takes this many arguments: {$count}.
glsl-unpaired = This {$found} has no partner.
glsl-twice = Change this variable in a statement of its own, not in the index of what is assigned to.
glsl-uniform = Only a “uniform float” can have a slider.
glsl-unsupported = “{$found}” cannot be used here.
glsl-struct = Give each struct a name, and declare it outside any other.
glsl-array-size = An array’s size must be a positive whole number, made of numbers and const ints.
glsl-semicolon = A ; seems to be missing after “{$before}”.
glsl-unexpected = “{$found}” is not expected here.
glsl-unfinished = The code ends in the middle of something.
glsl-unknown = Nothing called “{$name}” has been declared before this.
glsl-misspelt = Nothing called “{$name}” has been declared. Did you mean “{$near}”?
glsl-no-field = This has no field “{$name}”.
glsl-declared-twice = “{$name}” is declared already. To change it, leave the type out.
glsl-defined-twice = This function is defined already.
glsl-arguments = {$name} does not take arguments of these types. To make a vector of a number x, write vec3(x).
glsl-read-only = This cannot be assigned to. To compare, write ==.
glsl-swizzle = This value has no such components.
glsl-void = This function returns no value.
glsl-constructor = These values do not make a {$name}.
glsl-not-finite = This is a division by zero, or no number. For a very large one, write 1e30.
glsl-not-constant = Outside a function, a first value must be a constant.
glsl-misfit = The types here do not fit together.
glsl-type = Only float, int, uint and bool can be used, with their vectors, matrices, arrays and structs.
glsl-mismatch = This is of type {$found}, where {$wanted} is needed.{$converts ->
    [yes] {" "}Convert it with {$wanted}(…), if that is what you mean.
    *[no] {""}
    }
glsl-operands = This operator does not take {$left} and {$right}.{$remainder ->
    [yes] {" "}For floats, write mod(a, b).
    *[no] {""}
    }
glsl-no-array = A value of type {$found} takes no index.
glsl-return = This function is declared to return {$wanted}.
glsl-no-loop = “{$found}” must be inside a loop.
glsl-no-body = This function is declared, but never defined.
glsl-recursion = In GLSL a function cannot come to call itself. Use a loop.
glsl-no-entry = There must be a function {$heading}.
glsl-other = This is not understood ({$cause}).
glsl-fault-index = The index is {$index}, but it must be from 0 to {$last}.
glsl-fault-division = A whole number is divided by zero.
glsl-fault-return = The function has come to its end with no return.
glsl-fault-endless = This has run for too long. Does the loop ever end?
glsl-fault-nan = This gives NaN, which is no number. Look for 0/0, or a root or a power of a negative number.
glsl-fault-outside = ({$x}, {$y}) is no pixel of the picture.
glsl-fault-polygon = polygon is {$polygon}, and no such polygon is on the screen.

## Its steps.

coded-statement = a statement of yours
    .say = Line {$line}: {$deed ->
        [enter] into {$code}
        [store] {$code}  gives {$value}.
        [test] {$code}  is {$value}.
        [return] {$code}  returns {$value}.
        *[other] {$code}
        }
coded-call = call light(N, L, V, Il)
    .say = Your function is called with N = {$normal}, L = {$l}, V = {$view} and Il = {$il}.
coded-fault = if it fails: mark the pixel
    .say = Line {$line}: {$cause}
phong-returned = add what it returns
    .say = For light {$light}, your function has given {$diffuse}.
phong-added = return A + that sum
    .say = Ambient {$ambient} + your light {$diffuse}{$others ->
        [yes] {" "}+ emitted and mirrored {$rest}
        *[no] {""}
        } = {$color}.
formula-coded = your light()
own-begin = clear the picture; begin()
    .say = The picture is cleared to the background.
own-polygon = for each polygon: draw()
    .say = draw() is given polygon {$polygon}, with {$count} vertices.
own-statement = a statement of yours
    .say = {coded-statement.say}
own-plot = plot(x, y, colour)
    .say = Line {$line} writes {$color} to pixel ({$x}, {$y}).
own-finish = finish()
    .say = All the polygons have been given.
own-fault = if it fails: stop
    .say = {coded-fault.say}
own-corners = a polygon has more than {$limit} vertices, which is the most that draw() is given
counter-writes = pixels written
counter-steps = steps

## Logs.

log-empty = no line is a write. Print x y r g b for each pixel that is written
log-form = a write is x y r g b, and then optionally z and the polygon’s id
log-number = “{$found}” is no number
check-parting = {$line ->
    [0] That is the first write that leaves a pixel wrong.
    *[other] Line {$line} of the log writes it, and is the first write that leaves a pixel wrong.
    }
check-unwritten = Pixel {$pixel} is never written.

## The panels.

panel-source = Your code
panel-variables = Variables
panel-code-vectors = Your vectors
panel-watch = A variable everywhere
panel-beside = Beside the right one
column-variable = variable
column-code = code
column-log-line = line
column-written = colour
column-yours = yours
column-right = right
explore-code = Your code
    .hint = Write the lighting or the rasteriser in GLSL, and step it forward and back. For any other language, open a .log of its writes with “Check my renderer” in the File menu.
coding-begin-light = Write the lighting
coding-begin-draw = Write the rasteriser
coding-end-light = Go back to our lighting
coding-end-draw = Go back to our rasteriser
coding-end-log = Close the log
coding-diagnose = Diagnose
coding-none = There is no code of your own here. Begin some under Explore › Your code.
coding-pick = Click a lit pixel to see the variables there.
coding-step = Step into your code to see its variables.
coding-no-vectors = No variable holds a direction just now.
coding-watch = {$device ->
        [touch] Tap a variable to see it over the whole picture.
       *[mouse] Point at a variable to see it over the whole picture.
    }
coding-watched = {$name}, {$when ->
    [now] as it is now
    [light] after each pixel’s last call
    *[draw] at each pixel’s last write
    }
coding-marked = It fails at the magenta pixels. {$cause}
coding-go = Go there
coding-hint = The picture follows as you type. Click a pixel to step it, or a line’s number for a breakpoint.
coding-stepping = {$device ->
        [touch] Step with the arrow buttons. The end of the timeline is the finished picture.
       *[mouse] Step with ← and →. End goes to the finished picture.
    }
coding-picked = Pixel {$pixel} is picked.
coding-step-pixel = Step this pixel
coding-breakpoint = Break at line {$line} of your code
coding-right = Right
coding-same = The two pictures are the same.
coding-differing = Pixels that differ: {$count}
coding-first = {$kind ->
    [write] first wrong write, {$pixel}
    [unwritten] never written: {$pixel}
    *[pixel] the first is {$pixel}
    }
coding-given-light = `light` is called for each light source, those behind the surface too. `N`, `L` and `V` are unit vectors, and `Il` is the light source’s colour. You can also read `vec3 C`, `ka`, `kd`, `ks`, `gloss` and `P`, `float n` and `vec2 uv`. Ambient light is added for you.
coding-given-draw = `draw` is called for each polygon, whose vertices are `v[0]` to `v[count - 1]`. Each has `x` and `y` in pixels, a `z` that is larger nearer, `w`, `uv` and `color`. A pixel’s centre is at (x + 0.5, y + 0.5). `shade(x, y)` gives the polygon’s colour there, and `plot(x, y, color)` writes it.

## The exercises.

coding-passed = Solved: the code that you checked was right in all {$scenes} scenes.
coding-failed = Scene {$scene} of {$scenes}, which is now shown, is not right yet. {$cause}
coding-given-up = This is marked as not solved.
coding-solution = Show a solution
exercise-code-diffuse = Code: diffuse reflection
    .statement = Complete the function so that it returns the diffuse term $I_l \, k_d \, C \, (N \cdot L)$. A light source behind the surface must contribute nothing. Write your code where `/* ? */` appears.
exercise-code-toon = Code: toon shading
    .statement = Shade the surface in flat bands. Set `level` to $N \cdot L$ rounded **up** to a multiple of $1/3$, or to 0 if the light source is behind the surface. Write your code where `/* ? */` appears.
exercise-code-phong = Code: the Phong model
    .statement = Complete the function so that it returns $I_l \, (k_d \, C \, (N \cdot L) + k_s (R \cdot V)^n)$, where $R$ is the reflection of $L$ about $N$. Treat a negative dot product as 0. If the light source is behind the surface, you may also leave out the highlight, as the built-in lighting does. Write your code where `/* ? */` appears.
exercise-code-halfway = Code: the halfway vector
    .statement = Implement the Blinn–Phong model. Return $I_l \, (k_d \, C \, (N \cdot L) + k_s (N \cdot H)^n)$, where $H$ is the unit vector halfway between $L$ and $V$. A light source behind the surface must contribute nothing. Write your code where `/* ? */` appears.
exercise-code-gloss = Code: a gloss map
    .statement = Add a gloss map to the Phong model. Return $I_l \, (k_d \, C \, (N \cdot L) + g \, k_s (R \cdot V)^n)$, where $g$ is the value of the gloss map, given in `gloss`. Treat a negative dot product as 0. Write your code where `/* ? */` appears.
exercise-code-barycentric = Code: barycentric coordinates
    .statement = Fill the triangle, and interpolate the `color` of its vertices with barycentric coordinates. The pixel centre and any two vertices form a triangle, whose signed area divided by the whole area is the weight of the third vertex. A pixel with a negative weight is outside. Write your code where `/* ? */` appears.
exercise-code-depth-test = Code: the depth test
    .statement = Three triangles intersect each other. Use a depth buffer so that each pixel shows the nearest triangle. A greater $z$ is nearer, and $z$ can be negative. Where two depths are equal, either triangle may be shown. Write your code where `/* ? */` appears.
exercise-code-spans = Code: filling a convex polygon
    .statement = Fill a convex polygon one row at a time. Find where its edges intersect the scan line through the row’s pixel centres, and write the pixels whose **centres** lie between the two intersections. Write your code where `/* ? */` appears.
exercise-code-scanline = Code: the scan-line algorithm
    .statement = Fill a concave polygon with an active edge table. On each scan line, insert the edges that start there, sort the active edges by $x$, and fill the pixels whose centres lie between each pair. Then remove the edges that end there, and update the $x$ of the others. Write your code where `/* ? */` appears.
exercise-code-perspective = Code: perspective-correct texturing
    .statement = Texture a triangle that recedes into the distance. `uv / w` and `1 / w` vary linearly on the screen, but `uv` itself does not. Find the perspective-correct `uv` of each pixel, and plot `shade(x, y, uv)`. Write your code where `/* ? */` appears.
