import StayKit

/// All of stayedge's routes and a checkout, for callers who have one of `keys`.
public func partnerAPI(around handler: Handler, keys: [String]) -> any Responder {
    KeyCheck(keys: keys, next: Checkout(handler: handler))
}
