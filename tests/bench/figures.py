import math


def percentile(values, share):
    return sorted(values)[max(0, math.ceil(len(values) * share / 100) - 1)]


class Figures:
    def __init__(self):
        self.targets = self.missed = 0

    def show(self, label, value, unit="", *, baseline=None, at_most=None, at_least=None, ratio_at_most=None):
        """`baseline` is a name and a value."""
        text, checks = f"  {label}: {_short(value)} {unit}".rstrip(), []
        if baseline:
            ratio = value / baseline[1] if baseline[1] else math.nan
            text += f" | {baseline[0]}: {_short(baseline[1])}" + (f" | ratio {_short(ratio)}" if baseline[1] else "")
        if at_most is not None:
            checks.append((value <= at_most, f"at most {at_most}"))
        if at_least is not None:
            checks.append((value >= at_least, f"at least {at_least}"))
        if ratio_at_most is not None:
            checks.append((ratio <= ratio_at_most, f"ratio at most {ratio_at_most}"))
        self.targets += len(checks)
        self.missed += sum(not met for met, _ in checks)
        print(text + "".join(f" | {'met' if met else 'MISSED'}: {target}" for met, target in checks), flush=True)


def _short(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
