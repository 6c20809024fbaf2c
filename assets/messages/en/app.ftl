## The window

language-name = EN
mode-lesson = Lesson
mode-explore = Explore
present = Present
    .leave = Leave
untitled = Untitled scene
undo = Undo
redo = Redo
close = Close
canvas-zoom = {$zoom}× · {$device ->
        [touch] double-tap to fit
       *[mouse] double-click to fit
    }
table-empty = empty
code-rust = Rust
control-each-channel = {$name}: set each channel separately
panel-menu = Panel menu
panel-menu-export = Export as
panel-menu-add = Add a panel here
panel-menu-close = Close this panel
panel-hidden = This panel is hidden until the answer is revealed.
panel-unsuited = This panel is not used by the current algorithm.
panel-waiting = Computing…
progress-loading = Loading, {$percent}%
progress-rendering = Rendering, {$percent}%
progress-halted = Stopped at {$percent}%
progress-working = Working…
progress-halt = Stop
progress-resume = Resume

## Stepping

step-first = First step
step-back = Step back
step-play = Play
step-pause = Pause
step-forward = Step forward
step-last = Last step
step-by = step by
step-speed = speed
    .value = {$speed} steps per second
step-timeline = Timeline
step-count = {$step} / {$steps}
breakpoint-on-line = Break at: {$line}
breakpoint-on-pixel = Break at pixel ({$x}, {$y})
breakpoint-on-polygon = Break at polygon {$name}
breakpoint-run = Run to a breakpoint

## The buttons and the keys of the commands that lessons name

command-step-forward = {step-forward}
    .key = →
command-step-back = {step-back}
    .key = ←
command-play = {step-play}
    .key = Space
command-first-step = {step-first}
    .key = Home
command-last-step = {step-last}
    .key = End
command-step-into = Step in
    .key = ↓
command-step-out = Step out
    .key = ↑
command-run-to-pixel = Run to pixel
    .key = G

## Lessons

stop-of = STOP {$stop} OF {$stops}
stop-previous = Previous stop
stop-next = Next
stop-next-lesson = Next lesson
stop-builds-on = Builds on: {$lessons}
stop-return = ‹ Back to {$title}
question-below = ↓  There is a question below
summary-contents = IN THIS LESSON
summary-symbols = SYMBOLS
question = Predict
question-answer = Answer
question-reveal = Reveal
question-check = Check
question-coming = Preparing the question…
question-type = A number or a fraction
question-not-a-number = Type a number or an expression, such as −0.75, 3/4 or 2*0.3+0.1.
question-click-pixel = Click a pixel in the picture.
question-click-edge = Click an edge of a polygon.
question-click-direction = Click a direction
question-chosen = Selected: {$given}
question-wrong = {$kind ->
        [marked] That is not right.
       *[value] {$given} is not right.
    } Try once more.
question-right = {$kind ->
        [marked] Right.
       *[value] Right: {$given}
    }
question-missed = {$kind ->
        [marked] That is not right.
       *[value] {$given} is not right.
    } Here is the explanation.
question-again = Ask me again
question-left = The panels now show another pixel or step than this question is about.
    .return = Show the question’s values again
question-fenced = The next step would give the answer away. {$device ->
        [touch] Answer the question first, or tap Reveal.
       *[mouse] Answer the question first, or press R to reveal the answer.
    }
mark-question = question
mark-breakpoint = breakpoint
step-never-at = The algorithm never visits pixel {$pixel}, because nothing is drawn there.
step-never-lit = Pixel {$pixel} shows no surface, so there is no lighting to step into.
breakpoint-elsewhere = On a line of another algorithm ({$line})
question-locked = This change would give the answer away. {$device ->
        [touch] Answer the question first, or tap Reveal.
       *[mouse] Answer the question first, or press R to reveal the answer.
    }
question-open = Some settings are locked until you answer this stop’s question.
aside-unmet = A passage is hidden here, because it describes the scene before you changed it.
aside-missing = A passage is hidden here, because it quotes a value that the selected pixel or the current step does not have.
aside-too-large = A passage is hidden here, because it computes a list or a text of more than {$limit} items or characters.
aside-restore = Restore the stop
new-stop = A new stop
    .added = This was added as stop {$stop} of the course in {$folder}.
index = Contents
    .lessons = Lessons
    .glossary = Glossary
    .hint = Search the lessons
    .hint-slides = Search by words or slide number
    .exercise = Exercise
    .course = Course
    .nothing = Nothing was found. Try fewer words, or another name for the topic.
    .slides = Slides {$slides}
worksheet-name = Sheet {$seed}.  Name: ______________________
worksheet-key = Answer key to sheet {$seed}
worksheet-mark = On paper, mark it in the figure.

## Explore

explore-algorithm = Options
explore-objects = Objects
explore-lights = Lights
explore-camera = Camera
explore-image = Picture
explore-panels = Panels
    .hint = Drag a panel by its title to move it. Use the menu in its corner to add, close or export a panel.
    .reset = Reset the layout
explore-breakpoints = Breakpoints
    .hint = To set a breakpoint, click in the margin of the pseudocode, or select a pixel and tick it here.
explore-compare = Compare
    .hint = Pin the current state as A, and then change any setting to compare the two. Both use the same camera.
    .pin = Pin as A
    .file = Load A from a file…
    .stop = Stop comparing
explore-mistakes = Mistakes
explore-warnings = Warnings: {$count}
camera-perspective = Perspective
camera-parallel = Parallel
camera-frame = Show the whole scene
object-add = Add…
object-remove = Remove this object
object-earlier = Move up
object-later = Move down
object-polygon = Polygon {$name}
object-corners = Vertices (x, y, z)
    .pixels = Vertices (x and y in pixels, and z)
object-texture = Texture: {$image}
object-gloss = Gloss map: {$image}
object-draw = Draw a polygon
    .hint = {$device ->
        [touch] Tap the picture to place each vertex. Tap the first vertex again to close the polygon.
       *[mouse] Click the picture to place each vertex. Press Enter or click the first vertex to close the polygon, or press Esc to cancel.
    }
light-number = Light {$number}
light-add = Add a light
light-remove = Remove this light
pattern-grid = Labelled grid
pattern-checks = Chequerboard
pattern-mosaic = Mosaic
pattern-brick = Brick
pattern-wood = Wood
pattern-tiles = Tiles
pattern-tiles-gloss = Tile gloss
pattern-ramp = Ramp (1D)
pattern-solid-wood = Solid wood (3D)
pattern-slide = Slide
mistakes-own-scene = Open a scene that shows this mistake
mystery = Mystery
    .start = Solve a mystery
    .brief = This picture was rendered with **one mistake**. Click pixels, step through the algorithm and open any panel to investigate, and then choose the mistake from the list.
    .wrong = That is not the mistake. It would have this effect: {$symptom}
    .right = Right: {$name}
    .first-step = The algorithm is now paused at **the first step that went wrong**. Without the mistake, that step would be:
    .give-up = I give up
    .told = The mistake was: {$name}
    .alike = Every step is the same without the mistake. The computed values are right, and go wrong only when they are displayed.
    .another = Another mystery

## Files

file = File
teaching-tools = Teaching tools
    .about = For lecturers: make courses and worksheets, and set and mark assignments.
file-open = Open…
    .hint = You can open a setup file, a model, a course, a lesson’s folder, a code or a link.
file-save = Save
file-save-as = Save as…
    .hint = This saves the scene, the current step and the layout as a .toml file.
file-check = Check my renderer…
    .hint = Choose the colour, depth or id buffer that your program made for this scene (PNG, PPM, BMP, .npy or CSV), or a .log of the pixels that it wrote.
file-compare = Compare with…
    .hint = Choose a setup file, or type the address of a stop, such as phong:2.
file-add-model = Model from a file…
    .hint = Choose an OBJ, PLY, STL, glTF or GLB file.
file-map = Image from a file…
    .hint = Choose a PNG, JPEG, TGA, BMP or PPM file.
file-add-stop = Add as a stop of my course
    .hint = Choose your course’s folder. If it has no course yet, a new one is created.
file-export = Export…
    .hint = Choose where to save the file.
file-scene = Export the scene as OBJ…
file-screen-polygons = Export screen-space polygons…
file-worksheet = Export a worksheet…
file-path = Type or paste a path
file-browse = Browse…
file-confirm = OK
file-replace = Replace
file-exists = {$file} already exists, and will be replaced.
file-written = Wrote {$file}.
file-downloading = {$file} was handed to the browser. Check that it is in your downloads.
file-downloads = The file will be saved in your downloads.
file-pick-together = Select a model together with its material and texture files.
file-can-drop = You can also drop files on the window.
dropped-image = What is this image for?
    .check = Check it as my renderer’s output
    .texture = Use it as a texture
    .words = Insert it in the stop’s text
    .page = Make it a page of its own
check-title = Your renderer
share = Share as a code or link…
    .about = Whoever opens this will see what you see now, at the same step.
    .about-course = This opens the whole course, without your notes.
    .about-assignment = Students use this to open the assignment.
    .about-exercise = This opens the same problem, without your answers, in the reader’s own conventions. A code can be pasted into the window.
    .about-hand-in = This is your hand-in. Send your lecturer all of this text, or the file.
    .site = To make a link, type the address of your copy of the web version
    .copy-code = Copy the code
    .copy-link = Copy the link
    .copy = Copy
    .save = Save as a file…
    .copied = Copied
    .not-copied = It could not be copied. Select the text above, and copy it by hand.
    .no-link = This cannot be shared as a code or link: {$cause}
share-own-version-kept = This is the stop as it was sent or saved. Your own version has been kept, and you can open it from the contents.
problem-code-needs-course = this code belongs to a stop of a course; open the whole link in the app
problem-code-names-files = a code can name only built-in shapes and textures; to share a scene that uses files, save it
problem-code-damaged = this code is damaged or cut short; copy all of it again
problem-code-too-large = a code may hold at most {$kilobytes} KB; save a file instead
problem-internal = pixelstep had an internal error with this setup; undo your last change, or change a setting, to continue
problem-no-window = cannot open a window ({$cause}); every other command works without a display
problem-no-data = this panel has nothing to export in this format
problem-no-questions = this lesson has no questions to put on a worksheet

## Keys

keys-stepping = Stepping
keys-lessons = Lessons
keys-presenting = While presenting
keys-files = Files
keys-pointer = Mouse
    .about = {$device ->
        [touch]
            - **Tap** a picture to select a pixel, or an object to select it.
            - **Pinch** to zoom in, and then drag with one finger to pan.
            - **Double-tap** to see the whole picture again.
            - **Drag** a dot to move it, or the world view to rotate it.
            - Drag the picture with **two fingers** to orbit the camera.
            - Drag a slider **sideways** to set it. Dragging up or down scrolls the page.
            - **Swipe** across the text to reach the other panels.
       *[mouse] **Click** a pixel or an object to select it. Use the **wheel** to zoom, and drag with **Shift** to pan. Drag a dot to move it, or the world view to rotate it. Drag with the **right button** to orbit the camera, and use **W A S D Q E** to move it. **Tab** moves between the controls.
    }
key-step = Step back or forward
key-line = Step by one line of pseudocode
key-into = Step into or out of the lighting
key-level = Choose the step size
key-ends = Go to the first or last step
key-play = Play or pause
key-speed = Play slower or faster
key-pick = Move the selected pixel
key-to-pixel = Run to the selected pixel
key-break = Set or clear a breakpoint on this line
key-run = Run back or forward to a breakpoint
key-stop = Go to the previous or next stop
key-reveal = Reveal the answer
key-index = Search the lessons
key-explore = Switch between Lesson and Explore
key-language = Switch between English and 中文
key-theme = Switch between light and dark
key-present = Start or stop presenting
key-click = Go back or forward, like a clicker
key-blank = Blank the screen
key-spotlight = Spotlight
key-text = Show or hide the stop’s text
key-escape = Close, cancel or stop
key-undo = Undo or redo
key-open = Open
key-save = Save
key-share = Share
key-add-stop = Add as a stop of my course
key-help = {$device ->
        [touch] Gestures
       *[mouse] Keys
    }
conventions = Textbook conventions…
    .about = On this computer, lessons, exercises and new scenes will follow these conventions.
    .down = y down
    .up = y up
    .half = Centres at 0.5
    .whole = Centres at whole numbers
    .rule = {$way ->
        [up] Row 0 is at the bottom, and the scan line moves up. A pixel whose centre lies exactly on a left or bottom edge is inside the polygon.
        *[down] Row 0 is at the top, and the scan line moves down. A pixel whose centre lies exactly on a left or top edge is inside the polygon.
        }
    .kept = The open scene has conventions of its own.
    .apply = Apply these to it
corners = A polygon from your book…
    .about = Type or paste its vertices in pixel coordinates, with any kind of brackets. You may name the vertices, and give z as a third number.
    .read = {$count} vertices: {$corners}
    .books = In most textbooks y points up, and pixel centres have whole-number coordinates.
    .step = Step through it
    .type = Type or paste vertices…

## Recent states, and editing by hand

file-new = New scene
file-texture = Texture from a file…
file-in-browser = The course is kept in this browser. You can download it from the File menu.
file-reread = The scene’s files have been reloaded.
recents = Recent states…
    .about = Every scene that you open or change is kept here, even if you have not saved it.
    .none = Scenes that you open or change will be kept here.
    .failing = The latest changes are kept only while this window is open. If the storage is full, delete what you do not need.
    .delete = Remove this from the list? Its file, link or stop will not be affected.
    .delete-unsaved = Permanently delete this state? It has changes that are not saved in a file.
    .unsaved = {$when} · not saved
    .now = just now
    .minutes = {$count} min ago
    .hours = {$count} hours ago
    .days = {$count} days ago
explore-more = More
key-object = Duplicate or delete the selected object
object-hold = Translate, rotate or scale this object
object-turn = Drag to rotate
object-scale = Drag to scale
object-duplicate = Duplicate this object
object-name = Name this object
substance-chalk = Chalk
substance-plastic = Plastic
substance-brass = Brass
substance-mirror = Mirror
substance-glass = Glass
door = Start
    .begin = Start here
    .about = Pause a rendering algorithm at any step, and see how it computes each pixel.
    .go-on = Continue where you left off
    .seen = {$seen} / {$stops}
step-unfold = Step through how this picture is drawn
problem-no-canvas = This browser cannot give pixelstep a canvas to draw on. Try another browser, or the desktop program.
