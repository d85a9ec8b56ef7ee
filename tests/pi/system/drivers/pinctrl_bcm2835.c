/* A 64-bit Pi 5 also has the driver of the older models. It has no pins there, and strict_gpiod leaves it at Y. */
#include <linux/module.h>

static bool persist_gpio_outputs = true;
module_param(persist_gpio_outputs, bool, 0444);

MODULE_LICENSE("GPL");
