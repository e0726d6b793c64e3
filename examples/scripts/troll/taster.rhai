// Sleeps, tries any food, and remembers what made it ill.

// How great a need must be before it acts.
const PRESSING = setting(0.8, 0.1, 1.0);

const MEALS = ["eat berries", "eat mushrooms", "eat apples"];

fn choose(troll) {
    let bad = recall("bad", []);
    if troll.illnesses > recall("illnesses", 0) {
        print(`I will never ${troll.last} again.`);
        bad.push(troll.last);
        remember("bad", bad);
        remember("illnesses", troll.illnesses);
    }
    if troll.thirst > PRESSING && troll.can("drink") {
        return "drink";
    }
    if troll.hunger > PRESSING {
        for meal in MEALS {
            if troll.can(meal) && !bad.contains(meal) {
                return meal;
            }
        }
    }
    if troll.tiredness > PRESSING {
        return "nap";
    }
    if troll.can("explore") {
        return "explore";
    }
    if troll.territory == 0 {
        return "settle";
    }
    return "wait";
}
