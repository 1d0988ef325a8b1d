import StaySupport
import Synchronization

/// A request that waits for a thread.
struct WaitingRequest: Sendable {
    let call: Gateway.Call
    let shape: UInt64
    let isAbandoned: @Sendable () -> Bool
    /// Call it exactly once.
    let finish: @Sendable (Admission.Outcome) -> Void
    /// Its processor time, as last guessed.
    var cost = Duration.zero
}

/// A queue with threads of its own, which take the cheapest request first.
final class Lane: Sendable {
    /// Bounds the memory of the queue, and the time of a pass over it.
    private static let capacity = 4096

    private let threadCount: Int
    /// The cheapest first, and among equals the oldest.
    private let waiting = Mutex<[WaitingRequest]>([])
    private let running = Atomic(0)
    private let wakeUps: Semaphore

    init(threads: Int) throws {
        threadCount = threads
        wakeUps = try Semaphore(0)
    }

    var count: Int { waiting.withLock { $0.count } }

    /// The threads last as long as the process.
    /// - Parameter work: Returns nil if it has passed the request on.
    func start(named name: String, _ work: @escaping @Sendable (WaitingRequest) -> Admission.Outcome?) throws {
        for _ in 0..<threadCount {
            _ = try BackgroundThread(name: name) { [self] in
                while true {
                    wakeUps.wait()
                    guard let request = takeNext() else { continue }
                    let outcome = work(request)
                    // First, so that this client's next request finds the thread free.
                    running.subtract(1, ordering: .relaxed)
                    // Not `outcome.map`, with which an optimised build never frees the closure.
                    if let outcome { request.finish(outcome) }
                }
            }
        }
    }

    /// False if it would have to wait, and could not then finish by `deadline` after its arrival.
    func admit(_ request: WaitingRequest, deadline: Duration) -> Bool {
        let isAdmitted = waiting.withLock { waiting in
            let place = waiting.indices.partitionPoint { waiting[$0].cost > request.cost }
            let ahead = waiting[..<place].reduce(Duration.zero) { $0 + $1.cost }
            guard waiting.count < Self.capacity,
                isInTime(request, behind: place, costing: ahead, deadline: deadline, at: .now)
            else { return false }
            waiting.insert(request, at: place)
            return true
        }
        if isAdmitted { wakeUps.signal() }
        return isAdmitted
    }

    /// Guesses each cost again, and takes out the requests that are no longer in time.
    func removeLate(deadline: Duration, cost: (WaitingRequest) -> Duration) -> [WaitingRequest] {
        waiting.withLock { waiting in
            for index in waiting.indices { waiting[index].cost = cost(waiting[index]) }
            let now = ContinuousClock.now
            var kept: [WaitingRequest] = []
            var late: [WaitingRequest] = []
            var ahead = Duration.zero
            for request in waiting.sorted(by: { $0.cost < $1.cost }) {
                if isInTime(request, behind: kept.count, costing: ahead, deadline: deadline, at: now) {
                    kept.append(request)
                    ahead += request.cost
                } else {
                    late.append(request)
                }
            }
            waiting = kept
            return late
        }
    }

    /// A request that finds a thread free always gets its chance, so a wrong guess never shuts a search out for good.
    /// For the others, work is taken to last twice its processor time, since a server that is this busy shares its cores.
    private func isInTime(
        _ request: WaitingRequest, behind count: Int, costing ahead: Duration, deadline: Duration,
        at now: ContinuousClock.Instant
    ) -> Bool {
        count + running.load(ordering: .relaxed) < threadCount
            || now + (ahead / threadCount + request.cost) * 2 < request.call.arrival + deadline
    }

    private func takeNext() -> WaitingRequest? {
        waiting.withLock { waiting in
            guard !waiting.isEmpty else { return nil }
            running.add(1, ordering: .relaxed)
            return waiting.removeFirst()
        }
    }
}
