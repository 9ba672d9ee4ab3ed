// Preloaded into the stepper's process, this answers for the kernel, by the kernel's own header. A chip is a plain file
// that holds its label. Each change of a line is appended to the file FAKE_GPIO_LOG.
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct gpio_v2_line_request requests[1024];
static char is_claimed[512], is_high[512];

static int fail(int code) {
  errno = code;
  return -1;
}

int ioctl(int fd, unsigned long request, void *data) {
  struct gpio_v2_line_request *lines = &requests[fd & 1023], *asked = data;
  struct gpio_v2_line_values *values = data;
  const char *log = getenv("FAKE_GPIO_LOG");
  char pressed[4096];
  switch ((unsigned)request) {
  case GPIO_GET_CHIPINFO_IOCTL:
    return read(fd, ((struct gpiochip_info *)data)->label, GPIO_MAX_NAME_SIZE) > 0 ? 0 : fail(ENOTTY);
  case GPIO_V2_GET_LINE_IOCTL:
    if (!asked->num_lines || asked->config.num_attrs || strcmp(asked->consumer, "tablehand")) return fail(EINVAL);
    for (unsigned line = 0; line < asked->num_lines; line++)
      if (is_claimed[asked->offsets[line]]++) return fail(EBUSY);
    asked->fd = open(log, O_WRONLY | O_APPEND | O_CREAT, 0600);
    requests[asked->fd] = *asked;
    dprintf(asked->fd, "{\"pid\":%d}\n", getpid());
    return 0;
  case GPIO_V2_LINE_SET_VALUES_IOCTL:
    if (lines->config.flags != GPIO_V2_LINE_FLAG_OUTPUT) return fail(EPERM);
    for (unsigned line = 0; line < lines->num_lines; line++) {
      int pin = lines->offsets[line], level = values->bits >> line & 1;
      if (values->mask >> line & 1 && level != is_high[pin])
        dprintf(fd, "{\"pin\":%d,\"level\":%d}\n", pin, is_high[pin] = level);
    }
    return 0;
  case GPIO_V2_LINE_GET_VALUES_IOCTL:
    snprintf(pressed, sizeof pressed, "%s.pressed", log);
    int is_pulled_up = lines->config.flags == (GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
    values->bits = values->mask & (is_pulled_up && access(pressed, F_OK) != 0);
    return 0;
  default:
    return syscall(SYS_ioctl, fd, request, data);
  }
}
