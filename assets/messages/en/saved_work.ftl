# Saving, and the lists of saved work.

delete = Delete…
    .confirm = Delete
    .refuse = Keep

## The warning that saving fails

unsaved = Unsaved work
    .warning = Your work is not being saved
    .short = Not saved
    .help = What to do
    .about = Your latest changes exist only in this window, and will be lost if you close it. pixelstep tries to save them again every few seconds. If the storage is full, delete something that you do not need. You can also save your work to a file somewhere else.
    .over = Saving works again, and everything has been saved.
    .retry = Try again
    .recents = Delete recent states…
    .attempts = Delete attempts…
    .stay = Keep the window open
    .close-anyway = Close and lose the changes
    .close = Close the window

## Attempts at an exercise

attempts = Your attempts ({$count})
    .row = {$number}. {$level} · {$when}
    .own-polygon = {$number}. {$level}, own polygon · {$when}
    .delete = Permanently delete this attempt, with its answers and its score?
    .others = Also typed in another window
    .other = {$label}: {$text}
    .other-code = {$lines ->
        [1] Code of 1 line
       *[other] Code of {$lines} lines
    }
    .use = Switch to it
    .delete-other = Permanently delete this version?

## Code that was taken out of a document

set-aside = Code that you set aside ({$count})
    .start-again = Start again
    .row = {$part}, {$lines ->
        [1] 1 line
       *[other] {$lines} lines
    }
    .delete = Permanently delete this code?
set-aside-light = Lighting
set-aside-draw = Rasteriser
