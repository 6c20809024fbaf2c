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
control-each-channel = {$name}: one value a channel
panel-menu = Panel menu
panel-menu-export = Export as
panel-menu-add = Add a panel here
panel-menu-close = Close this panel
panel-hidden = Predict first, then reveal.
panel-unsuited = This panel belongs to another algorithm.
panel-waiting = Working…
progress-loading = Loading, {$percent}%
progress-rendering = Rendering, {$percent}%
progress-halted = Stopped at {$percent}%
progress-working = Working…
progress-halt = Stop
progress-resume = Go on

## Stepping

step-first = First step
step-back = Step back
step-play = Play
step-pause = Pause
step-forward = Step forward
step-last = Last step
step-by = by
step-speed = speed
    .value = {$speed} steps a second
step-timeline = Timeline
step-count = {$step} / {$steps}
breakpoint-on-line = Stop at: {$line}
breakpoint-on-pixel = Stop at pixel ({$x}, {$y})
breakpoint-on-polygon = Stop at polygon {$name}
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
question-below = ↓  A question follows
summary-contents = IN THIS LESSON
summary-symbols = SYMBOLS
question = Predict
question-answer = Answer
question-reveal = Reveal
question-check = Check
question-coming = A question is being worked out…
question-type = A number or a fraction
question-not-a-number = Type a number or some arithmetic, such as −0.75, 3/4 or 2*0.3+0.1.
question-click-pixel = Click a pixel of the picture.
question-click-edge = Click an edge of a polygon.
question-click-direction = Click a direction
question-chosen = Chosen: {$given}
question-wrong = {$kind ->
        [marked] Not that one.
       *[value] Not {$given}.
    } Try once more.
question-right = {$kind ->
        [marked] Right.
       *[value] Right: {$given}
    }
question-missed = {$kind ->
        [marked] Not that one.
       *[value] Not {$given}.
    } Here is why.
question-again = Ask me again
question-left = The panels now show another pixel or step than this question is about.
    .return = Show the question’s values again
question-fenced = The next step would give the answer away. {$device ->
        [touch] Answer the question, or reveal its answer.
       *[mouse] Answer the question, or reveal it with R.
    }
mark-question = question
mark-breakpoint = break
step-never-at = The algorithm takes no step at pixel {$pixel}: nothing is drawn there.
step-never-lit = Pixel {$pixel} shows no surface, so there is no lighting to step into.
breakpoint-elsewhere = On a line of another algorithm ({$line})
question-locked = That would give the answer away. {$device ->
        [touch] Predict, then reveal.
       *[mouse] Predict, then reveal with R.
    }
question-open = This stop’s question is open, so whatever would answer it is locked.
aside-unmet = Set aside: a passage here is about the stop as it opened, and that has changed.
aside-missing = Set aside: a passage here quotes a value that the picked pixel or this step does not have.
aside-too-large = Set aside: a passage here computes a list or a text of more than {$limit} items or characters.
aside-restore = Restore the stop
new-stop = A new stop
    .added = Added as stop {$stop} of the course in {$folder}.
index = Course
    .lessons = Lessons
    .glossary = Glossary
    .hint = Search the lessons
    .hint-slides = Search by words or slide number
    .exercise = Exercise
    .course = Course
    .nothing = Nothing matches.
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
    .hint = Drag a panel by its title to move it. The menu at its corner adds, closes and exports.
    .reset = Usual layout
explore-breakpoints = Breakpoints
    .hint = Click the margin of the pseudocode, or pick a pixel and tick it here.
explore-compare = Compare
    .hint = Pin this state as A, then change anything. Both share the camera.
    .pin = Pin as A
    .file = A from a file…
    .stop = Stop comparing
explore-mistakes = Mistakes
explore-warnings = Warnings: {$count}
camera-perspective = Perspective
camera-parallel = Parallel
camera-frame = Frame the scene
object-add = Add…
object-remove = Remove this object
object-earlier = Move up
object-later = Move down
object-polygon = Polygon {$name}
object-corners = Corners (x, y, z)
    .pixels = Corners: x and y in pixels, and z
object-texture = Texture: {$image}
object-gloss = Gloss map: {$image}
object-draw = Draw a polygon
    .hint = {$device ->
        [touch] Tap each corner on the picture, and then the first corner again to close it.
       *[mouse] Click each corner on the picture. Enter, or the first corner again, closes it; Esc gives up.
    }
light-number = Light {$number}
light-add = Add a light
light-remove = Remove this light
pattern-grid = Labelled grid
pattern-checks = Checks
pattern-mosaic = Mosaic
pattern-brick = Brick
pattern-wood = Wood
pattern-tiles = Tiles
pattern-tiles-gloss = Gloss of the tiles
pattern-ramp = Ramp (1D)
pattern-solid-wood = Solid wood (3D)
pattern-slide = Slide
mistakes-own-scene = Open a scene that shows it
mystery = Mystery
    .start = Solve a mystery
    .brief = **One mistake** has broken this picture. Click pixels, step, open any panel; then name it.
    .wrong = Not that one. It would look like this: {$symptom}
    .right = Yes: {$name}
    .first-step = The cursor is now on **the first step that went wrong**. Without the mistake, that step reads:
    .give-up = I give up
    .told = It was: {$name}
    .alike = Every step reads the same without it. The numbers are right, and go wrong only on their way to the screen.
    .another = Another mystery

## Files

file = File
teaching-tools = Teaching tools
    .about = For lecturers: make courses and worksheets, and set and mark assignments.
file-open = Open…
    .hint = A setup, a model, a course, a lesson’s folder, a code or a link.
file-save = Save
file-save-as = Save as…
    .hint = The whole state, step and layout included, as a .toml file.
file-check = Check my renderer…
    .hint = Your program’s colour, depth or id buffer for this scene: PNG, PPM, BMP, .npy or CSV. Or a .log of the pixels that it wrote.
file-compare = Compare with…
    .hint = A setup file, or a stop such as phong:2.
file-add-model = Model from a file…
    .hint = OBJ, PLY, STL, glTF or GLB.
file-map = Image from a file…
    .hint = PNG, JPEG, TGA, BMP or PPM.
file-add-stop = Add as a stop of my course
    .hint = The folder of your course. A new one is begun if there is none.
file-export = Export…
    .hint = The file to write.
file-scene = Export the scene as OBJ…
file-screen-polygons = Export screen-space polygons…
file-worksheet = Export a worksheet…
file-path = Type or paste a path
file-browse = Browse…
file-confirm = OK
file-replace = Replace
file-exists = {$file} exists, and will be replaced.
file-written = Wrote {$file}.
file-downloading = {$file} was handed to the browser. Check that it is in your downloads.
file-downloads = It goes to your downloads.
file-pick-together = Pick a model together with its materials and textures.
file-can-drop = You can also drop files on the window.
dropped-image = What is this image?
    .check = My renderer’s output: check it
    .texture = A texture
    .words = An image in the words
    .page = A page of its own
check-title = Your renderer
share = Share as a code or link…
    .about = This opens what you see now, at the same step.
    .about-course = This opens the whole course, without your notes.
    .about-assignment = This opens the assignment.
    .about-exercise = This opens the same problem, without your answers, in the reader’s own conventions. A code can be pasted into the window.
    .about-hand-in = This is your hand-in. Send your lecturer all of this text, or the file.
    .site = For a link: the address of your copy of the web build
    .copy-code = Copy the code
    .copy-link = Copy the link
    .copy = Copy
    .save = Save as a file…
    .copied = Copied
    .not-copied = It could not be copied. Select the text above, and copy it by hand.
    .no-link = This cannot be shared as a code or link: {$cause}
share-own-version-kept = This is the stop as it was sent or saved. Your own version is kept, and opens from the course’s index.
problem-code-needs-course = this code belongs to a stop of a course; open the whole link in the app
problem-code-names-files = a code can name only built-in shapes and textures; to share a scene that uses files, save it
problem-code-damaged = this code is damaged or cut short; copy all of it again
problem-code-too-large = a code may hold at most {$kilobytes} KB; save a file instead
problem-internal = pixelstep met a fault of its own with this setup; undo, or change something, to go on
problem-no-window = cannot open a window ({$cause}); every other command works without a display
problem-no-data = this panel has nothing to write in this form
problem-no-questions = this lesson has no questions to make a worksheet of

## Keys

keys-stepping = Stepping
keys-lessons = Lessons
keys-presenting = Presenting
keys-files = Files
keys-pointer = Pointer
    .about = {$device ->
        [touch]
            - **Tap** a picture to pick a pixel, or an object to take hold of it.
            - **Pinch** to zoom in, and then drag with one finger to pan.
            - **Double-tap** to see the whole picture again.
            - **Drag** a dot to move it, and the world view to turn it.
            - Drag the picture with **two fingers** to orbit the camera.
            - Drag a slider **sideways** to set it. A drag up or down scrolls.
            - **Swipe** across the words to reach the other panels.
       *[mouse] **Click** picks a pixel; the **wheel** zooms; **Shift** with a drag pans. Drag a dot to move it, and the world view to turn it. The **right button** orbits the camera; **W A S D Q E** walk it. Click an object to take hold of it. **Tab** reaches every control.
    }
key-step = Step back, forward
key-line = Step by one line of code
key-into = Step into the lighting, or out of it
key-level = Choose the size of step
key-ends = First, last step
key-play = Play or pause
key-speed = Slower, faster
key-pick = Move the picked pixel
key-to-pixel = Run to the picked pixel
key-break = Breakpoint on this line
key-run = Run back, on to a breakpoint
key-stop = Previous, next stop
key-reveal = Reveal the answer
key-index = Find a lesson or a term
key-explore = Lesson or Explore
key-language = English or 中文
key-theme = Light or dark
key-present = Present
key-click = Back, on, as a clicker does
key-blank = Blank the screen
key-spotlight = Spotlight
key-text = Show the stop’s text
key-escape = Leave, close or stop
key-undo = Undo, redo
key-open = Open
key-save = Save
key-share = Share
key-add-stop = Add as a stop of my course
key-help = {$device ->
        [touch] Gestures
       *[mouse] Keys
    }
conventions = Textbook conventions…
    .about = Lessons, exercises and new scenes follow this choice on this computer.
    .down = y down
    .up = y up
    .half = Centres at 0.5
    .whole = Centres at whole numbers
    .rule = {$way ->
        [up] Row 0 is the bottom one, and the scan line climbs. Left and bottom edges own the pixel centres on them.
        *[down] Row 0 is the top one, and the scan line descends. Left and top edges own the pixel centres on them.
        }
    .kept = What is open has conventions of its own.
    .apply = Change them
corners = A polygon from your book…
    .about = Type or paste its corners in pixels, with any brackets. Names are kept, and a third number is z.
    .read = {$count} corners: {$corners}
    .books = Most textbooks have y up, and centres at whole numbers.
    .step = Step through it
    .type = Type or paste corners…

## Recent states, and editing by hand

file-new = New scene
file-texture = Texture from a file…
file-in-browser = It is kept in this browser; the File menu downloads it.
file-reread = The scene’s files have been read again.
recents = Recent states…
    .about = Whatever you open or change is kept here, saved or not.
    .none = Scenes that you open or change will be kept here.
    .failing = The latest changes are kept only while this window is open. If the storage is full, delete what you do not need.
    .delete = Remove this from the list? Its file, link or stop is not touched.
    .delete-unsaved = Delete this state for good? It has changes that are not saved in a file.
    .unsaved = {$when} · not saved
    .now = just now
    .minutes = {$count} min ago
    .hours = {$count} hours ago
    .days = {$count} days ago
explore-more = More
key-object = Duplicate, delete the object in hand
object-hold = Move, turn or scale this object
object-turn = Drag to turn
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
    .about = Stop a renderer at any step, and look inside.
    .go-on = Go on where you were
    .seen = {$seen} / {$stops}
step-unfold = Step through how this picture is made
problem-no-canvas = This browser gives pixelstep no canvas to draw on. Try another one, or the desktop program.
