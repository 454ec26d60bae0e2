#include "pipeline/print/axis.h"

#include <math.h>

Axis axis_over(double low, double high) {
    if (!isfinite(high - low) || low > high)
        return (Axis){.low = 0, .high = 1};
    if (low == high) {
        low -= 1;
        high += 1;
    }
    double rough = (high - low) / 6, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    double margin = (high - low) / 25, first = ceil((low - margin / 2) / step);
    Axis axis = {.low = low - margin, .high = high + margin};
    for (; axis.tick_count < MOST_TICKS && (first + axis.tick_count) * step <= high + margin / 2;
         axis.tick_count++)
        axis.ticks[axis.tick_count] = (first + axis.tick_count) * step + 0.0; /* never -0 */
    return axis;
}
