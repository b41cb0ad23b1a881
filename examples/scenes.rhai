// Shows scenes: Space starts a countdown, and Space again covers it with a question, under which its timer holds.

import "lib/asking" as asking;
import "lib/counting" as counting;
import "lib/waiting" as waiting;

fn init() {
    scene::replace("waiting");
    #{ left: 0 }
}
