/// Fills batches on another thread while the caller takes earlier ones. A batch is with one thread at a time.
package final class ReadAhead<Batch: AnyObject>: @unchecked Sendable {
    private struct Lent: @unchecked Sendable {
        let batch: Batch
    }

    private struct Unwanted: Error {}

    private static var batchCount: Int { 4 }

    private let emptied, filled: Channel<Lent>
    /// These two belong to the thread until that has been joined.
    private var work: (() -> Void)?
    private var failure: (any Error)?

    private init() throws {
        emptied = try Channel(capacity: Self.batchCount)
        filled = try Channel(capacity: Self.batchCount)
    }

    /// What was filled before a failure is still taken. With no thread to be had, the two take turns.
    /// - Parameter fill: Fills the batch, and calls its second argument to exchange a full one for an empty one.
    /// - Parameter take: Leaves the batch empty.
    package static func run(
        make: () -> Batch, fill: (inout Batch, _ pass: (Batch) throws -> Batch) throws -> Void,
        take: (Batch) throws -> Void
    ) throws {
        let pipe = try ReadAhead()
        var current = make()
        try withoutActuallyEscaping(fill) { fill in
            defer { pipe.work = nil }
            pipe.work = { [first = current] in pipe.produce(first, by: fill) }
            guard let thread = try? BackgroundThread(name: "read", { pipe.work?() }) else {
                try fill(&current) { batch in
                    try take(batch)
                    return batch
                }
                return try take(current)
            }
            defer {
                pipe.emptied.close()
                thread.join()
            }
            for _ in 1..<batchCount { pipe.emptied.send(Lent(batch: make())) }
            while let lent = pipe.filled.receive() {
                try take(lent.batch)
                pipe.emptied.send(lent)
            }
        }
        if let failure = pipe.failure { throw failure }
    }

    private func produce(_ first: Batch, by fill: (inout Batch, (Batch) throws -> Batch) throws -> Void) {
        defer { filled.close() }
        var (batch, isWanted) = (first, true)
        do {
            try fill(&batch) { full in
                filled.send(Lent(batch: full))
                guard let next = emptied.receive() else {
                    isWanted = false
                    throw Unwanted()
                }
                return next.batch
            }
        } catch {
            failure = error
        }
        if isWanted { filled.send(Lent(batch: batch)) }
    }
}
