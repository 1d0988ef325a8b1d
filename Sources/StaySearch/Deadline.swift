import StayIndex
import StaySystem

/// When a search must give up. Long loops call `check`, so that one costly query cannot hold a thread.
package final class Deadline {
    package struct Exceeded: Error {}

    private let end: Duration
    private let isCalledOff: (@Sendable () -> Bool)?
    private var nextQuestion: Duration
    private var calls = 0
    private var hasPassed = false

    /// - Parameter isCalledOff: Asked every millisecond or so, and ends the search early.
    package init(after limit: Duration, unless isCalledOff: (@Sendable () -> Bool)? = nil) {
        let now = monotonicTime()
        end = now + limit
        nextQuestion = now + .milliseconds(1)
        self.isCalledOff = isCalledOff
    }

    /// Reads the clock on every eighth call, since the work between two calls can be shorter than reading it.
    @inline(__always)
    package func check() throws(Exceeded) {
        if isExceeded() { throw Exceeded() }
    }

    /// For work that cannot throw, and so stops short. Whoever asked for it must then call `checkWorkIsWhole`.
    @inline(__always)
    func isExceeded() -> Bool {
        defer { calls &+= 1 }
        if !hasPassed, calls & 7 == 0 { hasPassed = isOver() }
        return hasPassed
    }

    var patience: Patience { Patience(isOver: isExceeded) { self.hasPassed = true } }

    func checkWorkIsWhole() throws(Exceeded) {
        if hasPassed { throw Exceeded() }
    }

    private func isOver() -> Bool {
        let now = monotonicTime()
        guard now < end else { return true }
        guard now >= nextQuestion, let isCalledOff else { return false }
        if isCalledOff() { return true }
        nextQuestion = now + .milliseconds(1)
        return false
    }

}
