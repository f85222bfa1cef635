//! The list of known faults. To add one, give the textbook solver a [`Flaw`],
//! and add its entry at the end here.

use jailbreak_textbook::{
    Direction, Flaw, Floor, FreeingOrder, Infinity, LoopBounds, Origin, Terminals, Unshifted,
    ZeroUse,
};

use super::fault::{Example, Fault, Symptom};

pub static CATALOGUE: &[Fault] = &[
    Fault {
        flaw: Flaw::UnreachedMinusOne,
        description: "sums cells that no search reached, whose distances are \
                      still -1",
        needs: "a sealed pocket",
        fix: "skip a cell unless all three searches reached it",
        symptom: Symptom::Pocket,
        example: Example::Maps(&["$*$ *.* ***"]),
    },
    Fault {
        flaw: Flaw::InfinityOverflow {
            infinity: 0x3f3f_3f3f,
        },
        description: "adds three infinities at an unreached cell, which \
                      overflows to a negative number",
        needs: "a sealed pocket",
        fix: "skip a cell unless all three searches reached it",
        symptom: Symptom::Pocket,
        example: Example::Maps(&["$*$ *.* ***"]),
    },
    Fault {
        flaw: Flaw::MinusThreeGuard,
        description: "skips unreached floor, but not an unreached door, which \
                      totals -5",
        needs: "a door in a sealed pocket",
        fix: "test the distances themselves, before taking 2 off for a door",
        symptom: Symptom::Pocket,
        example: Example::Maps(&["$*$ *#* ***"]),
    },
    Fault {
        flaw: Flaw::UnreachedZero,
        description: "leaves the distances of unreached cells at 0 and sums \
                      them",
        needs: "a sealed pocket on a map whose answer is not 0",
        fix: "mark cells as unreached, and skip them",
        symptom: Symptom::Pocket,
        example: Example::Maps(&["***** *.*$# ***$* *****"]),
    },
    Fault {
        flaw: Flaw::WaitsForEveryCell,
        description: "loops until every cell that is no wall has a distance",
        needs: "a sealed pocket",
        fix: "stop when the queue is empty",
        symptom: Symptom::Pocket,
        example: Example::Maps(&["$*$ *.* ***"]),
    },
    Fault {
        flaw: Flaw::DoorCountedThrice,
        description: "does not take 2 off when the routes meet on a door",
        needs: "routes that must meet on a door",
        fix: "subtract 2 at a door, since all three searches paid for it",
        symptom: Symptom::Junction,
        example: Example::Maps(&["**#** *$#$* *****"]),
    },
    Fault {
        flaw: Flaw::DoorCountedTwice,
        description: "takes only 1 off when the routes meet on a door",
        needs: "routes that must meet on a door",
        fix: "subtract 2 at a door, since all three searches paid for it",
        symptom: Symptom::Junction,
        example: Example::Maps(&["**#** *$#$* *****"]),
    },
    Fault {
        flaw: Flaw::MeetsOnlyOnFloor(Floor::Any),
        description: "never lets the routes meet on a door",
        needs: "routes that must meet on a door",
        fix: "try doors too, and subtract 2 there",
        symptom: Symptom::Junction,
        example: Example::Maps(&["**#** *$#$* *****"]),
    },
    Fault {
        flaw: Flaw::MeetsOnlyOnDoors { or_outside: false },
        description: "lets the routes meet only on a door",
        needs: "an answer of 0",
        fix: "try every cell that is no wall",
        symptom: Symptom::Junction,
        example: Example::Maps(&["$$ ##"]),
    },
    Fault {
        flaw: Flaw::SeparateRoutes {
            from_outside: false,
        },
        description: "adds the prisoners' separate ways out, so a shared door \
                      counts twice",
        needs: "a door that both prisoners use",
        fix: "also search from the outside, and take the best meeting cell",
        symptom: Symptom::Junction,
        example: Example::Maps(&["**#** *$.$* *****"]),
    },
    Fault {
        flaw: Flaw::LargerRouteOnly,
        description: "takes the more expensive of the two ways out, as if it \
                      served both prisoners",
        needs: "prisoners who each need a door of their own",
        fix: "also search from the outside, and take the best meeting cell",
        symptom: Symptom::Junction,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::SpanningTree(Terminals::All),
        description: "joins the two shortest paths between the prisoners and \
                      the outside, with no fork between them",
        needs: "routes that join at a fork away from both prisoners",
        fix: "try every cell as the meeting place",
        symptom: Symptom::Junction,
        example: Example::Maps(&["***#*** *$#.#$* *******"]),
    },
    Fault {
        flaw: Flaw::GreedyFirstPrisoner(FreeingOrder::AsRead),
        description: "frees one prisoner as cheaply as possible, then the \
                      other through the doors left open",
        needs: "a cheapest way for one that is not part of the best for both",
        fix: "also search from the outside, and take the best meeting cell",
        symptom: Symptom::Junction,
        example: Example::Maps(&[".#.*. *$#$* .*.*."]),
    },
    Fault {
        flaw: Flaw::PlainQueue,
        description: "uses a plain queue and never improves a distance, so it \
                      finds the fewest steps and not the fewest doors",
        needs: "a longer way with fewer doors",
        fix: "push floor on the front of a deque and doors on the back",
        symptom: Symptom::Route,
        example: Example::Maps(&["#*$ #$#"]),
    },
    Fault {
        flaw: Flaw::DepthFirst,
        description: "searches depth first and keeps the first distance that \
                      it finds",
        needs: "two ways to a cell with different numbers of doors",
        fix: "use a deque or a heap, so that the nearest cell comes first",
        symptom: Symptom::Route,
        example: Example::Generated {
            family: "noise",
            size: "8",
            count: 20,
        },
    },
    Fault {
        flaw: Flaw::DiagonalMoves,
        description: "also moves diagonally",
        needs: "walls that touch only at a corner",
        fix: "move up, down, left and right only",
        symptom: Symptom::Route,
        example: Example::Maps(&[".*** *$$# ****"]),
    },
    Fault {
        flaw: Flaw::PrisonerBlocks,
        description: "enters only `.` and `#`, so a prisoner's cell is like a \
                      wall",
        needs: "one prisoner's way out through the other's cell",
        fix: "treat `$` as floor",
        symptom: Symptom::Route,
        example: Example::Maps(&["*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::OneEntrance,
        description: "searches from one opening in the border instead of from \
                      the whole outside",
        needs: "a second exit",
        fix: "put a ring of floor around the map, and search from that",
        symptom: Symptom::Border,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::BorderDoorsFree,
        description: "starts the outside's search on every border cell at \
                      distance 0, doors included",
        needs: "a door on the border",
        fix: "put a ring of floor around the map, and search from that",
        symptom: Symptom::Border,
        example: Example::Maps(&["**#** *$.$* *****"]),
    },
    Fault {
        flaw: Flaw::NeverMeetsOutside,
        description: "keeps the prisoners' searches inside the map, so their \
                      routes cannot meet outside",
        needs: "prisoners who leave by separate doors, with wall all round",
        fix: "let every search cross the ring of outside",
        symptom: Symptom::Border,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::ZeroMeansUnset(ZeroUse::SkipsCell),
        description: "takes a total of 0 to mean that a cell was not reached, \
                      or that there is no answer yet",
        needs: "an answer of 0",
        fix: "use a value that no distance has, such as -1",
        symptom: Symptom::Border,
        example: Example::Maps(&["$$ .."]),
    },
    Fault {
        flaw: Flaw::SidesSwapped,
        description: "checks rows against the width and columns against the \
                      height",
        needs: "a map that is not square",
        fix: "compare the row with h and the column with w",
        symptom: Symptom::Orientation,
        example: Example::Maps(&["***** *$$.# *****"]),
    },
    Fault {
        flaw: Flaw::OnePrisonerARow,
        description: "looks for one `$` in each row, and so misses a second",
        needs: "both prisoners in one row",
        fix: "look at every character of the row",
        symptom: Symptom::Orientation,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::NoRoomForTheRing,
        description: "has arrays of 100 by 100, with no room for the ring of \
                      outside",
        needs: "a side of 99 or 100",
        fix: "make the arrays at least 102 by 102",
        symptom: Symptom::Size,
        example: Example::Generated {
            family: "open",
            size: "2x100",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::BoundsCheckAt100,
        description: "never steps into column 101, which is the outside of the \
                      widest maps",
        needs: "a width of exactly 100 and an exit on the right",
        fix: "allow columns from 0 to w + 1",
        symptom: Symptom::Size,
        example: Example::Generated {
            family: "shared-exit",
            size: "5x100",
            count: 20,
        },
    },
    Fault {
        flaw: Flaw::SmallQueue,
        description: "has a queue of 100 × 100 entries, which the ring of \
                      outside overflows",
        needs: "a map of nearly 100×100 with few walls",
        fix: "size the queue for 102 × 102 cells",
        symptom: Symptom::Size,
        example: Example::Generated {
            family: "open",
            size: "100",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::DeepRecursion,
        description: "floods floor by recursion with a limit of 1,000 calls, \
                      as Python has",
        needs: "a large open area",
        fix: "use an explicit queue",
        symptom: Symptom::Size,
        example: Example::Generated {
            family: "open",
            size: "40",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::ByteDistances,
        description: "keeps distances in one byte",
        needs: "a route through more than 255 doors",
        fix: "use 32-bit integers",
        symptom: Symptom::LargeAnswer,
        example: Example::Generated {
            family: "staircase",
            size: "30",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::SmallInfinity(Infinity::Thousand),
        description: "uses an infinity, such as 1,000, that a real distance \
                      can reach",
        needs: "a route through 1,000 doors or more",
        fix: "use an infinity above 10,000 whose triple still fits",
        symptom: Symptom::LargeAnswer,
        example: Example::Generated {
            family: "staircase",
            size: "70",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::AnswerCapped { cap: 5000 },
        description: "starts its best answer at a value, such as 5,000, that \
                      the real answer can exceed",
        needs: "a diagonal staircase, whose answer is above 6,200",
        fix: "start from a value above 10,000",
        symptom: Symptom::LargeAnswer,
        example: Example::Generated {
            family: "staircase",
            size: "100",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::StaleRing,
        description: "never rewrites the ring of outside, where a larger map \
                      has left walls and doors",
        needs: "a large case and then a smaller one",
        fix: "fill the ring with floor for every case",
        symptom: Symptom::EarlierCases,
        example: Example::Maps(&["$$... ***** ***** ***** *****", "**** *$$# ****"]),
    },
    Fault {
        flaw: Flaw::ShortPadding,
        description: "makes the rows of outside above and below the map two \
                      cells short, and reads stale memory there",
        needs: "several cases of different sizes in one file",
        fix: "make those rows w + 2 long",
        symptom: Symptom::EarlierCases,
        example: Example::Maps(&["$* $*", "$* *$"]),
    },
    Fault {
        flaw: Flaw::ClearsTooLittle,
        description: "resets the distances up to row h and column w, but not \
                      in the ring beyond",
        needs: "a second case that is no larger than the first",
        fix: "reset rows 0 to h + 1 and columns 0 to w + 1",
        symptom: Symptom::EarlierCases,
        example: Example::Maps(&["$$.. .... ....", "**** *$$# ****"]),
    },
    Fault {
        flaw: Flaw::PrisonersKept,
        description: "never empties its list of prisoners, so every case uses \
                      those of the first",
        needs: "two cases with the prisoners in different places",
        fix: "empty the list for every case",
        symptom: Symptom::EarlierCases,
        example: Example::Maps(&["$$ ..", "*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::BestKept,
        description: "sets its best answer once, not for each case",
        needs: "a case with a larger answer than an earlier one",
        fix: "reset the best answer for every case",
        symptom: Symptom::EarlierCases,
        example: Example::Maps(&["$$ ..", "*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::HundredthCase,
        description: "stores answers from index 1 in an array of 100",
        needs: "a file of exactly 100 cases",
        fix: "print each answer as it is found",
        symptom: Symptom::ManyCases,
        example: Example::Generated {
            family: "open",
            size: "2",
            count: 100,
        },
    },
    Fault {
        flaw: Flaw::QueueThatReRelaxes,
        description: "is right, but uses a plain queue and queues a cell again \
                      whenever its distance improves",
        needs: "a full file in which many doors can each be walked around",
        fix: "push floor on the front of a deque and doors on the back",
        symptom: Symptom::Slow,
        example: Example::Generated {
            family: "detours",
            size: "100",
            count: 100,
        },
    },
    Fault {
        flaw: Flaw::RepeatedSweeps,
        description: "is right, but sweeps the whole grid until no distance \
                      changes",
        needs: "large maps with long winding corridors",
        fix: "use a deque",
        symptom: Symptom::Slow,
        example: Example::Generated {
            family: "spiral",
            size: "100",
            count: 10,
        },
    },
    Fault {
        flaw: Flaw::SortsItsQueue,
        description: "is right, but sorts its whole queue at every step",
        needs: "a full file of large open maps",
        fix: "use a deque or a heap",
        symptom: Symptom::Slow,
        example: Example::Generated {
            family: "noise",
            size: "100",
            count: 100,
        },
    },
    Fault {
        flaw: Flaw::SearchFromEveryExit,
        description: "is right, but searches separately from every opening in \
                      the border",
        needs: "large maps with an open border",
        fix: "search once, from a ring of floor around the map",
        symptom: Symptom::Slow,
        example: Example::Generated {
            family: "open",
            size: "100",
            count: 30,
        },
    },
    Fault {
        flaw: Flaw::MarksWhenPopped,
        description: "marks a cell when it leaves the queue and never skips \
                      one, so copies multiply",
        needs: "a large area of doors",
        fix: "mark a cell when it enters the queue",
        symptom: Symptom::Slow,
        example: Example::Generated {
            family: "doors",
            size: "60",
            count: 1,
        },
    },
    Fault {
        flaw: Flaw::UnionOfRoutes,
        description: "counts the doors on the union of each prisoner's own \
                      cheapest way out",
        needs: "a shared route that is the cheapest for neither prisoner alone",
        fix: "also search from the outside, and take the best meeting cell",
        symptom: Symptom::Junction,
        example: Example::Maps(&["****#**** ##$#.#$## *********"]),
    },
    Fault {
        flaw: Flaw::NeverInitialised,
        description: "never sets its distances to a value for unreached, so \
                      they stay 0 and no search moves",
        needs: "a door",
        fix: "fill the distances with -1 or infinity before each search",
        symptom: Symptom::Route,
        example: Example::Maps(&["*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::DistancesKept { improves: false },
        description: "does not reset its distances or its visited marks \
                      between cases",
        needs: "two cases with different answers",
        fix: "reset them for every case",
        symptom: Symptom::EarlierCases,
        example: Example::Maps(&["$$ ..", "*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::ColumnsUpToHeight(LoopBounds::BothHeight),
        description: "mixes up the height and the width in the loops that look \
                      for the meeting cell",
        needs: "a wide map whose routes meet far to the right",
        fix: "run rows up to h + 1 and columns up to w + 1",
        symptom: Symptom::Orientation,
        example: Example::Maps(&["*******#** ******$.$* **********"]),
    },
    Fault {
        flaw: Flaw::WallsSummed { unset: -1 },
        description: "sums the distances of walls, which no search reached",
        needs: "a wall",
        fix: "skip a cell unless all three searches reached it",
        symptom: Symptom::Junction,
        example: Example::Maps(&["$$ **"]),
    },
    Fault {
        flaw: Flaw::DoorNotCounted { refund: 3 },
        description: "takes more than 2 off when the routes meet on a door",
        needs: "routes that can meet on a door",
        fix: "subtract 2 at a door, so that it is paid for once",
        symptom: Symptom::Junction,
        example: Example::Maps(&["**#** *$#$* *****"]),
    },
    Fault {
        flaw: Flaw::RefundOnFloor { door_refund: 2 },
        description: "takes 2 off at meeting cells that are not doors",
        needs: "routes that can meet on floor",
        fix: "subtract 2 only at a door",
        symptom: Symptom::Junction,
        example: Example::Maps(&["$$ .."]),
    },
    Fault {
        flaw: Flaw::OneTableTwice {
            twice: Origin::First,
            once: Origin::Outside,
        },
        description: "counts one search twice in the sum, and another not at \
                      all",
        needs: "prisoners who each need a door of their own",
        fix: "sum one search from the outside and one from each prisoner",
        symptom: Symptom::Junction,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::OutsideLeftOut { refund: 1 },
        description: "sums only the prisoners' distances, so that they meet \
                      but never leave",
        needs: "a door that both prisoners use",
        fix: "add the distance from the outside",
        symptom: Symptom::Junction,
        example: Example::Maps(&["**#** *$.$* *****"]),
    },
    Fault {
        flaw: Flaw::DequeEndsSwapped,
        description: "pushes doors on the front of its deque and floor on the \
                      back",
        needs: "two ways to a cell with different numbers of doors",
        fix: "push floor on the front and doors on the back",
        symptom: Symptom::Route,
        example: Example::Generated {
            family: "noise",
            size: "8",
            count: 20,
        },
    },
    Fault {
        flaw: Flaw::PaysOnLeaving,
        description: "pays for a door when it leaves it, not when it enters",
        needs: "routes that can meet on a door",
        fix: "add 1 if the next cell is a door, not the current one",
        symptom: Symptom::Route,
        example: Example::Maps(&["**#** *$#$* *****"]),
    },
    Fault {
        flaw: Flaw::PrisonerCostsADoor,
        description: "pays 1 for every cell that is not `.`, a prisoner's \
                      included",
        needs: "one prisoner's way out through the other's cell",
        fix: "pay only for `#`",
        symptom: Symptom::Route,
        example: Example::Maps(&["*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::MissingDirection(Direction::Up),
        description: "never moves in one of the four directions",
        needs: "a route that needs that direction",
        fix: "check the table of directions, and the loop over it",
        symptom: Symptom::Route,
        example: Example::Maps(&["***** *$$.* *.*.* *...* **#**"]),
    },
    Fault {
        flaw: Flaw::OpensEveryDoor {
            first_search: Origin::Outside,
        },
        description: "turns doors to floor during a search, so the next search \
                      passes them for free",
        needs: "a door that only one prisoner uses",
        fix: "leave the map unchanged while searching",
        symptom: Symptom::Route,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::RingCutOff {
            rows: 1,
            columns: 1,
        },
        description: "never enters the last row or column of the ring of \
                      outside",
        needs: "an exit at the bottom or on the right",
        fix: "allow rows up to h + 1 and columns up to w + 1, and make sure \
              that those hold floor",
        symptom: Symptom::Border,
        example: Example::Maps(&["*.*** *#*** *#*** *$$.. *****"]),
    },
    Fault {
        flaw: Flaw::PrisonersNotShifted(Unshifted::Both),
        description: "records the prisoners' places without the shift by one \
                      that the ring of outside causes",
        needs: "a prisoner behind a door",
        fix: "add 1 to a prisoner's row and column",
        symptom: Symptom::Border,
        example: Example::Maps(&["*#* *$* *$* ***"]),
    },
    Fault {
        flaw: Flaw::PrisonersTransposed,
        description: "swaps the row and the column of a prisoner's place",
        needs: "prisoners off the diagonal",
        fix: "keep the row first and the column second throughout",
        symptom: Symptom::Orientation,
        example: Example::Maps(&["*#*#* *$*$* *****"]),
    },
    Fault {
        flaw: Flaw::ComparesAsText,
        description: "compares its totals as text, so that 10 comes before 9",
        needs: "totals of one digit and of two",
        fix: "compare numbers; in JavaScript, `sort` needs a function for that",
        symptom: Symptom::LargeAnswer,
        example: Example::Maps(&["**************** ##$$###########* ****************"]),
    },
];

#[cfg(test)]
mod tests {
    use jailbreak_gen::{Mix, Series, Size};
    use jailbreak_textbook::Textbook;

    use super::CATALOGUE;
    use crate::test_file::TestFile;

    fn mixed_maps(size: Size, count: u64) -> TestFile {
        let series = Series::new(Mix::default(), size, 0);
        TestFile::new((1..=count).map(|case| series.case(case).map).collect())
    }

    #[test]
    fn the_short_cuts_for_small_maps_change_no_answer() {
        for (size, count) in [("2-3", 400), ("2-14", 150)] {
            let test = mixed_maps(size.parse().unwrap(), count);
            for fault in CATALOGUE {
                let mut solver = Textbook::new(Some(fault.flaw));
                let answers = test.maps.iter().map_while(|map| solver.solve(map).ok());
                let printed: String = answers.map(|answer| answer.to_string() + "\n").collect();
                assert_eq!(
                    fault.run_on(&test).output.text(),
                    printed,
                    "{}",
                    fault.name()
                );
            }
        }
    }

    #[test]
    fn with_no_flaw_the_textbook_solver_is_right() {
        let mut tests = vec![mixed_maps(Size::default(), 100)];
        tests.extend(CATALOGUE.iter().map(|fault| TestFile::new(fault.example())));
        for test in tests {
            let mut solver = Textbook::new(None);
            for (map, answer) in test.answered_maps() {
                assert_eq!(i64::from(solver.solve(map).unwrap()), answer);
            }
        }
    }

    #[test]
    fn a_faults_own_form_is_the_first_of_its_variants() {
        for fault in CATALOGUE {
            assert_eq!(fault.flaw.variants(&[])[0], fault.flaw);
        }
    }
}
