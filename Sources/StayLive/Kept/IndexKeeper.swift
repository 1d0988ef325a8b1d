import StayIndex
import StaySupport
import Synchronization

/// Keeps a served catalog's index for the next start, on a thread of its own and for a small part of the time.
final class IndexKeeper: Sendable {
    /// A tracked catalog's bookmark is moved on this often, so that its log is not pruned past it.
    private static let interval = Duration.seconds(60)

    private struct State {
        var isWriting = false
        var next = ContinuousClock.now
        /// What was last kept, which for a tracked catalog is not all that it now holds.
        weak var base: Segment?
        var identity: UInt64 = 0
        var failure: String?
    }

    private let kept: KeptIndex
    private let log: Log
    private let state = Mutex(State())

    init(_ kept: KeptIndex, log: Log) {
        self.kept = kept
        self.log = log
    }

    var isWriting: Bool { state.withLock { $0.isWriting } }

    /// - Precondition: The generation holds all that it has been told of.
    func keepIfDue(_ generation: CatalogGeneration) {
        let (snapshot, start) = (generation.index.snapshot, ContinuousClock.now)
        let base = snapshot.parts[0].segment
        let isTracked = generation.writer != nil
        let isDue = state.withLock { state in
            if let kept = generation.keptBase.take() { (state.base, state.identity) = (kept.segment, kept.identity) }
            return !state.isWriting && start >= state.next && (isTracked || state.base !== base)
        }
        guard isDue else { return }
        guard var note = generation.keptNote() else { return state.withLock { $0.next = .now + .seconds(5) } }
        note.bookmark?.changed = snapshot.changedIDs
        state.withLock { state in
            note.index = state.base === base ? state.identity : 0
            state.isWriting = true
        }
        let finish: @Sendable (Result<UInt64?, any Error>) -> Void = { [self] outcome in
            state.withLock { state in
                do {
                    if let identity = try outcome.get() { (state.base, state.identity) = (base, identity) }
                    state.failure = nil
                } catch {
                    if "\(error)" != state.failure {
                        log.warning("index not kept for the next start", ["cause": "\(error)"])
                    }
                    state.failure = "\(error)"
                }
                let isKept = state.base === base
                let rest = state.failure != nil || (isTracked && isKept) ? Self.interval : isKept ? .zero : .seconds(1)
                state.next = .now + max(rest, start.duration(to: .now) * 20)
                state.isWriting = false
            }
        }
        do {
            _ = try BackgroundThread(name: "keep") { [kept, note] in
                lowerThreadPriority(to: 10)
                finish(Result { try kept.keep(base, noting: note) })
            }
        } catch {
            finish(.failure(error))
        }
    }
}
