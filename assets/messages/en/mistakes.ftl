## Mistakes in shading

mistake-unnormalized-normals = Normals not normalised
    .symptom = Faces darken toward their middles, and highlights survive only near vertices.
    .cure = Divide the interpolated normal by its length at every pixel.
mistake-specular-behind = Highlight from behind
    .symptom = A sheen appears on the side that faces away from the light.
    .cure = Add the specular term only where N·L > 0.
mistake-light-reversed = L reversed
    .symptom = The side toward the light is dark, and the far side is lit.
    .cure = Make L point from the surface to the light.
mistake-no-gamma = No gamma encoding
    .symptom = Mid-tones are too dark and colours too strong, though black and white are right.
    .cure = Encode linear colour as sRGB once, just before writing 8-bit pixels. If your course does not, set conventions.gamma = "none".

## Mistakes in visibility

mistake-depth-cleared-to-zero = Depth cleared to 0
    .symptom = Nothing is drawn, since no z in front of the eye is greater than 0.
    .cure = Clear the depth buffer to −∞.
mistake-reversed-depth-test = Depth test reversed
    .symptom = Far things cover near ones, and solids look inside out.
    .cure = Keep the fragment with the larger z, which is the nearer.
mistake-few-depth-bits = Too few depth bits
    .symptom = Surfaces that lie close together show through each other in stripes, which is called z-fighting.
    .cure = Store depth with more bits, and keep the near and far planes close to the scene.
mistake-no-fill-rule = No fill rule
    .symptom = Polygons come out a pixel too wide and too tall, and neighbours both draw the edge that they share.
    .cure = Give a pixel centre on an edge to the polygon only if that is a left edge, or a horizontal edge at which the scan begins.
mistake-vertex-counted-twice = Vertex counted twice
    .symptom = Rows that pass through a vertex are left empty, or filled outside the polygon.
    .cure = Let each edge include the scan line through its endpoint with the smaller y, but not the one through its other endpoint.
mistake-no-near-clip = No near clipping
    .symptom = A polygon that reaches behind the eye vanishes, or flips to the other side of the picture.
    .cure = Clip polygons to the near plane before dividing by w.
mistake-unsplit-intervals = Intervals not split
    .symptom = Where polygons pass through each other, one of them takes the whole interval.
    .cure = Compare depths at both ends of an interval, and split it if different polygons are nearest there.
mistake-flipped-y = y flipped
    .symptom = The picture is upside down.
    .cure = Negate y on the way to the screen. An image file starts with its top row.

## Conventions that differ from a setup's

convention-halfway = N·H used in place of R·V
    .symptom = Highlights are wider than ours.
    .cure = Use R·V, or set render.specular = "halfway".
convention-reflect = R·V used in place of N·H
    .symptom = Highlights are narrower than ours.
    .cure = Use N·H, or set render.specular = "reflect".
convention-flat = Flat shading
    .symptom = Each face has one colour.
    .cure = Shade as the setup asks, or set render.shading = "flat".
convention-gouraud = Gouraud shading
    .symptom = The lighting is computed at the vertices and interpolated between them.
    .cure = Shade as the setup asks, or set render.shading = "gouraud".
convention-phong = Per-pixel shading
    .symptom = The lighting is computed at every pixel.
    .cure = Shade as the setup asks, or set render.shading = "phong".
convention-light-at-infinity = One L for the whole scene
    .symptom = Flat faces are lit evenly.
    .cure = Compute L separately at each point, toward the light source.
convention-eye-at-infinity = One V for the whole scene
    .symptom = Highlights are misplaced, and more so the farther they are from the centre of the picture.
    .cure = Compute V separately at each point, toward the eye.
convention-no-ambient = No ambient term
    .symptom = Surfaces that no light source reaches are black.
    .cure = Add the ambient term ka·C·Ia.
convention-culling = Different back-face culling
    .symptom = Polygons that face away are in one picture and not in the other.
    .cure = Cull back faces only if render.cull is true.
convention-horizontal-fov = Field of view measured horizontally
    .symptom = Everything is scaled by the picture's aspect ratio.
    .cure = Measure fov, or height, vertically, from the top of the picture to the bottom.
convention-pixel-corners = Pixels sampled at their corners
    .symptom = The whole picture is displaced by half a pixel, both horizontally and vertically.
    .cure = Sample pixel (x, y) at (x + 0.5, y + 0.5). If your course samples at corners, set conventions.centre = 0, and set conventions.y to match.
convention-other-filter = A different texture filter
    .symptom = Texels are sharp in one picture and blended in the other.
    .cure = Use the filter that the setup specifies for each texture.
convention-one-level-more = One level of rays too many
    .symptom = There is one more reflection or refraction than in ours.
    .cure = Count the primary ray, from the eye, as level 1.
convention-one-level-fewer = One level of rays too few
    .symptom = The last reflection or refraction is missing.
    .cure = Trace rays up to and including level max_depth.
convention-mirrored-x = x mirrored
    .symptom = The picture is flipped from left to right.
    .cure = The world is right-handed, so compute the camera’s right vector as forward × up. If your world is left-handed, set conventions.handed = "left".
convention-swapped-red-blue = Red and blue swapped
    .symptom = Red surfaces appear blue, and blue surfaces appear red.
    .cure = Check the order of channels: BMP, TGA and OpenCV put blue first.
convention-power-gamma = Gamma 2.2 used in place of sRGB
    .symptom = Dark colours are a few levels too light.
    .cure = Encode a value c as 12.92·c if it is at most 0.0031308, and otherwise as 1.055·c^(1/2.4) − 0.055.
convention-encoded-values = Values already encoded as sRGB
    .symptom = All mid-tones are too light.
    .cure = Write either linear colours as decimals, or encoded levels as whole numbers from 0 to 255.
convention-positive-depth = Depth with the opposite sign
    .symptom = Your depths are positive, and a smaller depth is nearer.
    .cure = Write eye-space z, which is negative in front of the eye.
convention-distance-depth = Distance used in place of depth
    .symptom = Depths are distances from the eye, along each pixel's ray.
    .cure = Write eye-space z, measured along the camera's axis.
convention-remapped-depth = Depth on a different scale
    .symptom = The right surfaces are visible, but the values are a·z + b or a/z + b, as in normalised device coordinates.
    .cure = Convert back to eye-space z before writing.
convention-ids-from-one = Ids counted from 1
    .symptom = Every id is one too large.
    .cure = Count polygons from 0, and write −1 for a pixel that shows none.
mistake-linear-depth = z interpolated in place of 1/z
    .symptom = Where surfaces pass through each other, the line between them is in the wrong place.
    .cure = In perspective, interpolate 1/z across the screen. z itself is not linear there.
convention-tinted-highlights = Highlights in the surface's colour
    .symptom = Highlights are darker than ours, and coloured.
    .cure = Multiply only the ambient and diffuse terms by C, or set conventions.tinted = true.
convention-highlights-in-shadow = Highlights inside shadows
    .symptom = Highlights appear where the light source is blocked.
    .cure = Leave out both the diffuse and the specular term of a blocked light source, or set conventions.highlights = "all".
convention-blended-mirrors = Reflection blended with the local illumination
    .symptom = Mirrors are darker than ours.
    .cure = Add kr·Ir to the full local illumination, or set conventions.mirrors = "blend".
convention-solid-shadows = Glass casts a full shadow
    .symptom = Glass casts shadows that are as dark as those of opaque objects.
    .cure = Multiply the light by kt at each surface that the shadow ray passes through, or set conventions.solid_shadows = true.
convention-fresnel = Fresnel's equations
    .symptom = Glass reflects more strongly toward its outline.
    .cure = Use constant kr and kt, or set conventions.fresnel = true.
convention-background-past-depth = Background colour returned at the depth limit
    .symptom = The deepest reflections are lighter than ours.
    .cure = Return black for a ray beyond the depth limit, or set conventions.past_depth = "background".
convention-raw-texels = Texels not decoded
    .symptom = Textures are paler than ours.
    .cure = Decode texels to linear colour before lighting them, or set conventions.gamma = "none".
convention-srgb = sRGB encoding
    .symptom = Mid-tones are lighter than this course’s convention gives.
    .cure = Write colours as the course does, or set conventions.gamma = "srgb".
convention-wrapped-bytes = Bytes that overflow
    .symptom = The brightest places turn dark or change colour.
    .cure = Clamp each channel to 1 before converting it to a byte.
convention-scaled-overflow = Bright colours scaled down
    .symptom = The brightest places keep their hue, and do not turn white.
    .cure = Clamp each channel, or set conventions.overflow = "scale".
## Mistakes in the foundations, and in today’s renderers

mistake-one-octant = One octant only
    .symptom = Steep lines stop short, and run at 45°.
    .cure = Step along whichever axis the line is longer on.
mistake-clipped-once = Clipped only once
    .symptom = A line that crosses two sides still sticks out of the window.
    .cure = Find the codes again after each cut, until the line is accepted or rejected.
mistake-normals-as-directions = Normals moved by M
    .symptom = After an uneven scale or a shear, normals lean and the light is wrong.
    .cure = Transform normals by the inverse transpose of M.
mistake-swapped-weights = t and 1 − t swapped
    .symptom = The curve looks right, but is run through backward.
    .cure = The first point has the weight 1 − t, so that t = 0 gives it.
mistake-one-depth-a-pixel = One depth for all samples
    .symptom = The background shows through in seams between neighbouring polygons.
    .cure = Keep a depth for each sample, as well as a colour.
mistake-averaged-after-gamma = Averaged after gamma
    .symptom = Smoothed edges are too dark, and thin bright lines look twisted like rope.
    .cure = Average linear colour, and encode the mean.
mistake-flipped-green = Green flipped
    .symptom = Bumps look right when lit from the side, but like dents when lit from above.
    .cure = Green runs along t, upward. Negate it for a map that was made with t downward.
mistake-decoded-normals = Normal map read as sRGB
    .symptom = All the normals lean one way, even where the map is flat.
    .cure = A normal map holds directions and not colours, so load it as linear data.
mistake-first-hit = Stopping at the first hit
    .symptom = Where boxes overlap, a farther surface shows through a nearer one.
    .cure = Go on until the stack is empty, skipping only boxes past the nearest hit.
mistake-lamp-counted-twice = Light source counted twice
    .symptom = The picture is twice too bright, with bright specks.
    .cure = After sampling the light source, ignore its emission if the scattered ray hits it.
mistake-unweighted-roulette = Survivors not divided by p
    .symptom = The picture is too dark, most of all where light has bounced many times.
    .cure = Divide a surviving path’s throughput by its chance of surviving.
