/*
 * Included in gpio-sim, which returns a released line to its pull. A Pi's driver goes on driving it, unless
 * dtparam=strict_gpiod has cleared this parameter. Here the tests may also change it while the guest runs.
 */
static bool persist_gpio_outputs = true;
module_param(persist_gpio_outputs, bool, 0644);

#define stays_driven(chip, line) (persist_gpio_outputs && !test_bit(line, (chip)->direction_map))
