import StayModel
import StayRules

/// The stay from each arrival day as runs of consecutive slots, none so long that its running sum could wrap around.
struct StayRuns {
    struct Run: BitwiseCopyable {
        let start, end: Int
    }

    let arrivalCount: Int
    /// The most that any stay has.
    let most: Int
    /// The slots at which any starts or ends, each once.
    let ends: Column<Int>

    private let runs: Column<Run>
    /// For each arrival and one more, its first run.
    private let firsts: Column<Int>

    init(of request: StayRequest, in horizon: Horizon, scratch: Scratch) {
        arrivalCount = request.window.nights - request.nights + 1
        // Beyond the horizon a run ends with each week, and at its edges one more does.
        let runs: MutableColumn<Run> = scratch.column(count: arrivalCount * (request.nights / 7 + 5))
        let firsts: MutableColumn<Int> = scratch.column(count: arrivalCount + 1)
        let isEnd: MutableBitmap = scratch.column(count: horizon.dayCount / 64 + 1)
        isEnd.fill(with: 0)
        var count = 0
        var most = 0
        for arrival in 0..<arrivalCount {
            firsts[arrival] = count
            var day = request.window.checkIn.advanced(by: arrival)
            let checkOut = day.advanced(by: request.nights)
            while day < checkOut {
                let slot = horizon.slot(of: day)
                let room = (day < horizon.start ? 7 : horizon.dayCount) - slot
                let length = min(DayColumns.longestRun, day.distance(to: checkOut), room)
                runs[count] = Run(start: slot, end: slot + length)
                isEnd.insert(row: slot)
                isEnd.insert(row: slot + length)
                count += 1
                day = day.advanced(by: length)
            }
            most = max(most, count - firsts[arrival])
        }
        firsts[arrivalCount] = count

        let ends: MutableColumn<Int> = scratch.column(count: 2 * count)
        var endCount = 0
        isEnd.readOnly.forEachRow { slot in
            ends[endCount] = slot
            endCount += 1
        }
        self.ends = ends.readOnly.part(from: 0, count: endCount)
        self.runs = runs.readOnly
        self.firsts = firsts.readOnly
        self.most = most
    }

    @inline(__always)
    subscript(arrival: Int) -> Column<Run> {
        runs.part(from: firsts[arrival], count: firsts[arrival &+ 1] &- firsts[arrival])
    }
}
