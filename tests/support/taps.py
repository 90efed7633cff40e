"""What a scorer taps, by the controls' `data-tap`."""


def bid_taps(bidder, bid, **marriages):
    usual = bid <= 200 or bid == 220
    ticks = [f"marriage {name} {seat}" for name, seat in marriages.items()]
    return [f"bidder {bidder}", *([] if usual else ["rebid all"]), f"bid {bid}", *ticks]


def pile_taps(*piles):
    return [tap for pile in piles for tap in (f"tens {pile // 10 * 10}", f"number {pile}")]
