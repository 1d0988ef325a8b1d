import Foundation
import StayClient
import Synchronization

/// Holds each request until the test answers it. It does not heed cancellation, so an answer can come late.
final class ControlledTransport: Transport {
    final class Exchange: Sendable {
        let request: TransportRequest
        fileprivate let cancelled = Atomic(false)
        fileprivate let outcome = Mailbox<Result<TransportResponse, any Error>>()

        fileprivate init(_ request: TransportRequest) {
            self.request = request
        }

        var query: String { request.url.query(percentEncoded: true) ?? "" }
        var isCancelled: Bool { cancelled.load(ordering: .sequentiallyConsistent) }

        func answer(_ response: TransportResponse) { outcome.post(.success(response)) }
        func fail() { outcome.post(.failure(Offline())) }
    }

    struct Offline: Error {}

    private let exchanges = Mailbox<Exchange>()
    private let sent = Atomic(0)

    var requestCount: Int { sent.load(ordering: .sequentiallyConsistent) }

    /// Waits for the next request.
    func next() async -> Exchange { await exchanges.take() }

    func send(_ request: TransportRequest) async throws -> TransportResponse {
        let exchange = Exchange(request)
        sent.add(1, ordering: .sequentiallyConsistent)
        return try await withTaskCancellationHandler {
            exchanges.post(exchange)
            return try await exchange.outcome.take().get()
        } onCancel: {
            exchange.cancelled.store(true, ordering: .sequentiallyConsistent)
        }
    }
}

/// A queue whose reader waits for the next value, cancelled or not.
final class Mailbox<Value: Sendable>: Sendable {
    private let state = Mutex<(values: [Value], readers: [CheckedContinuation<Value, Never>])>(([], []))

    func post(_ value: Value) {
        state.withLock { state in
            if state.readers.isEmpty {
                state.values.append(value)
            } else {
                state.readers.removeFirst().resume(returning: value)
            }
        }
    }

    func take() async -> Value {
        await withCheckedContinuation { reader in
            state.withLock { state in
                if state.values.isEmpty {
                    state.readers.append(reader)
                } else {
                    reader.resume(returning: state.values.removeFirst())
                }
            }
        }
    }
}
