import Synchronization

/// The threads that take events from a poller.
///
/// A thread a core gives the best latency, until slow requests occupy them all and quick ones queue behind. So
/// while requests run long, spare threads are added, and the kernel shares the cores between them.
final class WorkerPool: Sendable {
    typealias Work = @Sendable (_ token: UInt64, _ scratch: inout Connection.Scratch) -> Void

    private final class Worker: Sendable {
        /// The round in which its present work began, or nil while it waits.
        var busySince: Int? {
            get {
                let round = storage.load(ordering: .relaxed)
                return round < 0 ? nil : round
            }
            set { storage.store(newValue ?? -1, ordering: .relaxed) }
        }

        private let storage = Atomic(-1)
    }

    private let poller: Poller
    private let size: ClosedRange<Int>
    private let work: Work
    private let workers = Mutex<[Worker]>([])
    private let round = Atomic(0)
    /// How many threads more than are wanted; each takes one off as it leaves.
    private let surplus = Atomic(0)

    var count: Int { workers.withLock { $0.count } }

    init(poller: Poller, size: ClosedRange<Int>, work: @escaping Work) {
        self.poller = poller
        self.size = size
        self.work = work
    }

    /// Starts or retires threads. Work that spans two calls counts as slow.
    func rebalance() {
        let previous = round.add(1, ordering: .relaxed).oldValue
        let (running, slow) = workers.withLock { ($0.count, $0.count { $0.busySince ?? previous < previous }) }
        // Two for each slow one, so that the pool outgrows a burst in a few rounds.
        let wanted = min(size.lowerBound + 2 * slow, size.upperBound)
        surplus.store(max(0, running - wanted), ordering: .relaxed)
        for _ in stride(from: running, to: wanted, by: 1) { startWorker() }
    }

    private func startWorker() {
        let worker = Worker()
        workers.withLock { $0.append(worker) }
        if !ServerProcess.startThread(named: "worker", { self.run(worker) }) { remove(worker) }
    }

    private func run(_ worker: Worker) {
        var scratch = Connection.Scratch()
        while !isSurplus(), let token = poller.next() {
            worker.busySince = round.load(ordering: .relaxed)
            work(token, &scratch)
            worker.busySince = nil
        }
        remove(worker)
    }

    private func isSurplus() -> Bool {
        surplus.load(ordering: .relaxed) > 0 && surplus.subtract(1, ordering: .relaxed).oldValue > 0
    }

    private func remove(_ worker: Worker) { workers.withLock { $0.removeAll { $0 === worker } } }
}
