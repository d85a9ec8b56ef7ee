/* The file from which gpiozero learns the model. A mount over /proc would be hidden by the unit's ProtectProc=. */
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>

#define PI_5_WITH_4_GB 0xc04170

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(PI_5_WITH_4_GB);

	return seq_write(file, &revision, sizeof(revision));
}

static int __init add_revision(void)
{
	struct proc_dir_entry *folder = proc_mkdir("system", proc_mkdir("device-tree", NULL));

	return proc_create_single("linux,revision", 0444, folder, show_revision) ? 0 : -ENOMEM;
}

module_init(add_revision);
MODULE_LICENSE("GPL");
